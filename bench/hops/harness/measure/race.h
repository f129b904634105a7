// Internal. Races a dataset's entrants: prepares their indexes, and runs laps until the intervals
// are narrow enough or the time is up.
#pragma once

#include <functional>
#include <vector>

#include "hops/harness/measure/indexes.h"
#include "hops/harness/measure/record.h"
#include "hops/harness/plan/plan.h"

namespace hops::harness {

// For each of a record's entrants, how many times too wide its intervals are.
using Excess = std::function<std::vector<double>(const Record&)>;

// Gives `record` its entrants: those with a race row in `group`, and the baseline. Returns their
// indexes.
std::vector<Built> Enter(const Group& group, const Fixture& fixture, Indexes& indexes,
                         Record& record);

// All the indexes together, each counted once.
double SecondsToPrepare(const std::vector<Built>& prepared);

inline uint64_t SeedOf(const Options& options, uint64_t repetition) {
  return options.selection.seed + (repetition << 32);
}

// Each repetition has trials and a record of its own. Throws if the trials or their right answers
// cannot be made.
std::vector<Record> Race(const Group& group, const Fixture& fixture, Indexes& indexes,
                         const Options& options, const Excess& excess);

}  // namespace hops::harness
