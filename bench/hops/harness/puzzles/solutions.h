// Internal. --solution: enters users' solutions beside the strategies of their puzzles.
#pragma once

#include <optional>

#include "hops/harness/plan/plan.h"

namespace hops::harness {

// Compiles and checks each solution, and prints its verdict. If all are correct, returns copies of
// their puzzles' kits with the solutions among the entrants.
std::optional<Kits> EnterSolutions(const Kits& kits, const Options& options);

// Unless the options or the filter name other inputs, they are of the size that judges use.
Plan PlanForSolutions(const Kits& kits, Options options);

}  // namespace hops::harness
