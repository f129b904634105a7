// Internal. A dataset's `prepare` and `query` rows side by side, where it has no race. One
// unpaired time each proves no order, so there are no ranks, winners or advice.
#pragma once

#include <ostream>

#include "hops/harness/measure/results.h"
#include "hops/harness/plan/plan.h"

namespace hops::harness {

void PrintQueryTable(const Group& group, const Results& results, std::ostream& out);

}  // namespace hops::harness
