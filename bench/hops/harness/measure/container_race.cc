#include "hops/harness/measure/container_race.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "hops/harness/measure/race.h"
#include "hops/harness/measure/turns.h"
#include "hops/support/stopwatch.h"

namespace hops::harness {
namespace {

constexpr size_t kSizes = 4;

// Times, as multiples of min_time.
constexpr double kRaceTime = 50;         // For all sizes together.
constexpr double kRaceTimeASecond = 11;  // At one size, for each second of its preparations.

constexpr double kTrialsASecond = 200'000;  // Of min_time.
constexpr size_t kMostGrowth = 8;           // Of the trials, in one lap.

double Count(size_t count) { return static_cast<double>(count); }

// As many trials as all entrants can take in about that time, though no more than `most`.
Lap EvenLap(const Record& record, const Paces& paces, size_t blocks, double seconds, size_t most) {
  double trial_seconds = paces.load_seconds;
  for (const Pace& pace : paces.entrants) trial_seconds += pace.trial_seconds;
  const double affordable = std::min(seconds / trial_seconds, Count(most));
  const size_t trials = std::max<size_t>(1, static_cast<size_t>(affordable) / blocks) * blocks;
  // A dictionary is slow to win the caches back from the others. An instance starts cold anyway.
  return {std::vector(record.entrants.size(), Stint{trials}), trials, blocks,
          !record.prepare_included};
}

Record RaceAtOneSize(const Group& group, const Fixture& fixture, Indexes& indexes,
                     const Options& options, uint64_t seed, size_t sizes) {
  const double min_time = options.min_time * options.stretch();
  const size_t most =
      std::max(kBlocksALap, static_cast<size_t>(kTrialsASecond * std::min(min_time, 1.0)));
  const auto trials = fixture.NewTrials(seed, most);
  Record record = {.prepare_included = trials->prepare_included(), .distinct = trials->distinct()};
  const std::vector<Built> prepared = Enter(group, fixture, indexes, record);
  const double allowed =
      min_time * std::max(kRaceTime / Count(sizes), kRaceTimeASecond * SecondsToPrepare(prepared));

  const RaceSettings settings = {seed, group.dataset.budget, options.min_time, allowed,
                                 most, group.baseline};
  Turns turns(*trials, prepared, settings, record);
  Paces paces = turns.Pilot();
  for (EntrantRecord& entrant : record.entrants) {  // Nobody is estimated from another.
    entrant.model.reset();
    entrant.swept = false;
  }

  // So few queries would be too little to measure, so they repeat.
  const size_t all = record.distinct < 2 * kBlocksALap ? most : std::min(most, record.distinct);
  const size_t blocks = kBlocksALap / sizes * static_cast<size_t>(std::lround(options.stretch()));
  // Instances differ so much that the pilot's one says little of the rest.
  size_t next = record.prepare_included ? 2 * blocks : all;
  size_t dealt = 0;
  const Stopwatch watch;
  do {
    const Lap lap =
        EvenLap(record, paces, blocks, allowed - watch.Seconds(), std::min(next, all - dealt));
    turns.Run(lap, paces);
    paces.Update(record);
    next = kMostGrowth * (dealt += lap.trials);
  } while (watch.Seconds() < 0.7 * allowed && dealt + blocks <= all);
  turns.Weigh(paces);

  // Every size must end with the same number of blocks.
  record.blocks = blocks;
  record.sweeps.clear();
  for (EntrantRecord& entrant : record.entrants) {
    for (Sample& sample : entrant.samples) sample.block %= blocks;
  }
  return record;
}

Record Averaged(const std::vector<Record>& sizes) {
  Record all = sizes[0];
  for (size_t i = 1; i < sizes.size(); ++i) {
    all.Pool(sizes[i]);
    all.distinct += std::min(sizes[i].distinct, SIZE_MAX - all.distinct);
  }
  all.sizes = sizes.size();
  for (size_t who = 0; who < all.entrants.size(); ++who) {
    const auto mean = [&](auto value) {
      double sum = 0;
      for (const Record& size : sizes)
        sum += static_cast<double>(std::invoke(value, size.entrants[who]));
      return sum / Count(sizes.size());
    };
    EntrantRecord& entrant = all.entrants[who];
    entrant.index_bytes = std::llround(mean(&EntrantRecord::index_bytes));
    entrant.peak_bytes = std::llround(mean(&EntrantRecord::peak_bytes));
    entrant.preparations = {mean([](const EntrantRecord& each) { return each.preparations[0]; })};
  }
  return all;
}

}  // namespace

std::vector<Record> RaceContainers(const Group& group, const Fixture& first,
                                   const Options& options) {
  const size_t sizes = group.dataset.scales ? kSizes : 1;
  std::vector<std::vector<Record>> records(options.repetitions);
  for (size_t size = 0; size < sizes; ++size) {
    const double factor = std::exp2(Count(size) / Count(sizes));
    const auto larger =
        size == 0 ? nullptr : group.dataset.load(group.lineup, group.dataset.budget, factor);
    Indexes indexes(group.entrants);
    for (size_t repetition = 0; repetition < records.size(); ++repetition) {
      const uint64_t seed = SeedOf(options, repetition) + (size << 24);
      records[repetition].push_back(
          RaceAtOneSize(group, larger ? *larger : first, indexes, options, seed, sizes));
    }
  }
  std::vector<Record> averaged(records.size());
  std::ranges::transform(records, averaged.begin(), Averaged);
  return averaged;
}

}  // namespace hops::harness
