// Internal. --check: tries the chosen strategies without timing them.
#pragma once

#include "hops/harness/plan/plan.h"

namespace hops::harness {

// The values are exit statuses.
enum class Checked { kRight = 0, kUnknown = 3, kWrong = 1 };

// Prints a verdict for each strategy that has a row in the plan, and returns the worst.
Checked CheckStrategies(const Kits& kits, const Plan& plan, uint64_t seed);

}  // namespace hops::harness
