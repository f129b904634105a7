// Internal. Shares out a race's time. The first lap gives every entrant the same. Each further lap
// gives most to those whose intervals are still too wide.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "hops/harness/measure/record.h"

namespace hops::harness {

inline constexpr size_t kBlocksALap = 12;
inline constexpr size_t kRounds = 8;  // In a block. An entrant has at most one turn in each.
inline constexpr size_t kLeastTrials = 4;

struct RaceSettings {
  uint64_t seed;
  uint64_t budget;   // For one trial.
  double min_time;   // Short steps, such as warming up, are in proportion to it.
  double first_lap;  // Seconds.
  size_t most_trials;
  size_t baseline;  // Its number.
};

// How quick an entrant is.
struct Pace {
  // The work that it does in that time. It has no limit if the entrant reports none.
  uint64_t WorkIn(double seconds) const;

  double trial_seconds = 0;
  double state_seconds = 0;  // 0 if it counts no states.
  double work_seconds = 0;   // 0 if it reports no work.
};

struct Paces {
  // Replaces the pilot's guesses with what the race has measured.
  void Update(const Record& record);

  std::vector<Pace> entrants;
  double load_seconds = 0;  // To make a trial and its right answers.
};

// One entrant's part of a lap.
struct Stint {
  size_t trials = 0;
  // If not 0, it is too slow for a trial a block, and expands about this many states in slices.
  double states = 0;
  // If not 0, it takes swept queries of about this many states in place of the lap's.
  double picked_size = 0;
};

struct Lap {
  std::vector<Stint> stints;  // One for each entrant.
  size_t trials = 0;
  // These two differ only where nobody is sliced.
  size_t blocks = kBlocksALap;
  bool long_turns = false;  // One a block, after the longest warm-up.
};

Lap FirstLap(const Record& record, const Paces& paces, const RaceSettings& settings);

// `excess` says for each entrant how many times too wide its intervals are. The lap takes about
// `seconds` at most.
Lap NextLap(const Record& record, const Paces& paces, const RaceSettings& settings,
            const std::vector<double>& excess, double seconds);

}  // namespace hops::harness
