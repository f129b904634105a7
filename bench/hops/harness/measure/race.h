// Internal. Races a dataset's entrants: prepares their indexes, and has them take turns.
#pragma once

#include <vector>

#include "hops/harness/measure/indexes.h"
#include "hops/harness/measure/record.h"
#include "hops/harness/plan/plan.h"

namespace hops::harness {

// The entrants are those with a race row in `group`, and the baseline. Each repetition has trials
// and a record of its own. Throws if the trials or their right answers cannot be made.
std::vector<Record> Race(const Group& group, const Fixture& fixture, Indexes& indexes,
                         const Options& options);

}  // namespace hops::harness
