// Internal. --check: tries the chosen strategies without timing them.
#pragma once

#include "hops/harness/plan/plan.h"

namespace hops::harness {

// Prints a verdict for each strategy that has a row in the plan, and returns whether all are right.
bool CheckStrategies(const Kits& kits, const Plan& plan, uint64_t seed);

}  // namespace hops::harness
