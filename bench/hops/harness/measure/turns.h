// Internal. The timed part of a race: the entrants take short turns, in random order, at the same
// trials, so that a slow moment of the machine hits them all alike.
//
// A lap deals its trials into blocks, which run one after another and are the independent units of
// the statistics. Within a block, the entrants meet its batches in different orders, so that none
// finds its work warmed by the one before. A slower entrant takes only the lap's first trials.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <random>
#include <vector>

#include "hops/harness/measure/indexes.h"
#include "hops/harness/measure/laps.h"
#include "hops/harness/measure/record.h"

namespace hops::harness {

// Here `who` is always a place in the record's entrants. One that fails retires; the others go on.
class Turns {
 public:
  // `prepared` has an element for each of the record's entrants.
  Turns(Trials& trials, const std::vector<Built>& prepared, const RaceSettings& settings,
        Record& record);

  // Finds roughly how quick each entrant is, by practice, and which others make the same search.
  Paces Pilot();
  // Adds the lap's blocks and samples to the record.
  void Run(const Lap& lap, const Paces& paces);
  // Measures each entrant's peak memory, off the clock.
  void Weigh(const Paces& paces);

 private:
  void Guarded(size_t who, auto step);
  Turn TurnOf(size_t who, uint64_t max_work) const;
  void NewSearcher(size_t who);

  Pace PilotOne(size_t who);
  void Sweep();
  void FindModels(const Paces& paces);
  double SecondsToLoad();

  std::vector<size_t> Pick(const Stint& stint);
  void WarmUp(size_t who, const Pace& pace, size_t trials);
  std::vector<Sample> TakeTurn(size_t who, uint64_t max_work, const std::vector<size_t>& batch);
  void WeighOne(size_t who, const Pace& pace);

  Trials& trials_;
  const std::vector<Built>& prepared_;
  const RaceSettings& settings_;
  Record& record_;
  std::mt19937_64 random_;
  std::vector<std::unique_ptr<AnySearcher>> searchers_;
  std::vector<size_t> practised_;
  std::vector<size_t> swept_trials_;  // The trial of each of the record's sweeps.
  size_t next_trial_ = 0;
};

}  // namespace hops::harness
