// Internal. Gives a judge's verdict on a solution, and explains a failure.
#pragma once

#include <cstdint>

#include "hops/check/report.h"
#include "hops/check/solution.h"

namespace hops::check {

// For a solution of the puzzle P.
template <Puzzle P>
Report Judge(Solution& solution, uint64_t seed);

}  // namespace hops::check
