// Internal. The timed part of a race: the entrants take short turns, in random order, at the same
// trials, so that a slow moment of the machine hits them all alike.
//
// The trials are dealt into blocks, which run one after another and are the independent units of
// the statistics. Within a block, the entrants meet its batches in different orders, so that none
// finds its work warmed by the one before. A slower entrant takes only the first trials.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "hops/harness/measure/indexes.h"
#include "hops/harness/measure/record.h"

namespace hops::harness {

struct RaceSettings {
  uint64_t seed;
  uint64_t budget;  // For one trial.
  double min_time;  // All of a race's time is in proportion to it.
};

// How many trials a race may want.
size_t MostTrials(const RaceSettings& settings, size_t entrants);

// Fills in the record's samples. `prepared` has an element for each of its entrants. One that fails
// retires, and the others go on.
void TakeTurns(Trials& trials, const std::vector<Built>& prepared, const RaceSettings& settings,
               Record& record);

}  // namespace hops::harness
