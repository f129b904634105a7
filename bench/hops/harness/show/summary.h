// Internal. The answer for every puzzle that raced, on one screen.
#pragma once

#include <ostream>
#include <vector>

#include "hops/harness/show/leaderboard.h"

namespace hops::harness {

// At most 40 lines, unless there are too many puzzles for that.
void PrintSummary(const std::vector<Leaderboard>& boards, std::ostream& out);

}  // namespace hops::harness
