#include "hops/harness/measure/turns.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "hops/harness/measure/heap.h"
#include "hops/support/stopwatch.h"

namespace hops::harness {
namespace {

constexpr size_t kLeastBatch = 8;  // An entrant with few trials has fewer turns, not shorter ones.
constexpr double kFetchesATurn =
    3;  // A turn lasts at least as long as fetching its index so often.

constexpr double kManyQueries = 1000;
constexpr int64_t kWarmBytes = 16 << 20;

// Times, as multiples of min_time.
constexpr double kPilotTime = 0.05;
constexpr double kSweepTime = 2;
constexpr double kLeastWarmUpTime = 0.01;
constexpr double kMostWarmUpTime = 0.4;
constexpr double kWeighTime = 0.5;

constexpr uint64_t kPilotWork = 1'000'000;      // For a search whose size the sweeps give.
constexpr uint64_t kLongPilotWork = 8'000'000;  // A query that needs more gets the fewest trials.

std::vector<size_t> Every(size_t first, size_t step, size_t end) {
  std::vector<size_t> numbers;
  for (size_t number = first; number < end; number += step) numbers.push_back(number);
  return numbers;
}

double Per(double seconds, uint64_t count) {
  return count == 0 ? 0 : seconds / static_cast<double>(count);
}

}  // namespace

Turns::Turns(Trials& trials, const std::vector<Built>& prepared, const RaceSettings& settings,
             Record& record)
    : trials_(trials),
      prepared_(prepared),
      settings_(settings),
      record_(record),
      random_(settings.seed),
      searchers_(prepared.size()),
      practised_(prepared.size()) {}

// Does `step` unless the entrant has retired, and retires it if that fails.
void Turns::Guarded(size_t who, auto step) {
  EntrantRecord& entrant = record_.entrants[who];
  if (entrant.retired()) return;
  entrant.failure = FailureOf([&] {
    if (Attempt(step)) entrant.over_budget = true;
  });
}

Turn Turns::TurnOf(size_t who, uint64_t max_work) const {
  return {record_.entrants[who].entrant->number, searchers_[who].get(),
          std::min(max_work, settings_.budget)};
}

void Turns::NewSearcher(size_t who) {
  if (!record_.prepare_included) searchers_[who] = prepared_[who].index->NewSearcher();
}

Paces Turns::Pilot() {
  const auto breadth_first = [](const EntrantRecord& entrant) {
    return !entrant.retired() && entrant.entrant->traits.breadth_first;
  };
  if (std::ranges::any_of(record_.entrants, breadth_first)) Sweep();
  Paces paces = {std::vector<Pace>(searchers_.size()), SecondsToLoad()};
  for (size_t who = 0; who < searchers_.size(); ++who)
    Guarded(who, [&] { paces.entrants[who] = PilotOne(who); });
  FindModels(paces);
  return paces;
}

// Each sweep has a block to itself, so that the intervals cover the luck of its start.
void Turns::Sweep() {
  const Stopwatch watch;
  for (size_t block = 0; block < kBlocksALap; ++block) {
    if (block >= kLeastTrials && watch.Wall() > kSweepTime * settings_.min_time) break;
    for (const auto& [trial, counters] : trials_.Sweep(random_())) {
      swept_trials_.push_back(trial);
      record_.sweeps.push_back({.block = block, .outcome = {.queries = 1, .counters = counters}});
    }
  }
}

double Turns::SecondsToLoad() {
  const Stopwatch watch;
  size_t count = 0;
  do {
    trials_.Load({&count, 1});
  } while (++count < 64 && watch.Wall() < settings_.first_lap / 50);
  return Per(watch.Seconds(), count);
}

Pace Turns::PilotOne(size_t who) {
  EntrantRecord& entrant = record_.entrants[who];
  NewSearcher(who);
  const bool swept = entrant.entrant->traits.breadth_first && MeanStates(record_.sweeps) > 0;
  const uint64_t work = swept                      ? kPilotWork
                        : record_.prepare_included ? kNoWorkLimit
                                                   : kLongPilotWork;
  const Turn turn = TurnOf(who, std::min(settings_.budget / 4, work));
  const double enough = kPilotTime * settings_.min_time;
  Outcome total;
  size_t count = 0;
  double seconds = 0;
  // The first touches of memory mislead, so a quick entrant goes twice.
  for (int pass = 0; pass < 2 && seconds < 4 * enough + 1e-4; ++pass) {
    total = {};
    count = 0;
    const Stopwatch watch;
    do {
      const Outcome outcome = trials_.Practise(turn, practised_[who]++);
      total.finished &= outcome.finished;
      total.counters += outcome.counters;
      total.work += outcome.work;
    } while (watch.Wall() < (++count < kLeastTrials ? 10 * enough : enough));
    seconds = std::max(watch.Seconds(), 1e-9);
  }
  Pace pace = {Per(seconds, count), Per(seconds, total.counters.expanded),
               Per(seconds, total.work)};
  entrant.swept = swept && pace.state_seconds > 0;
  if (entrant.swept) {
    pace.trial_seconds = pace.state_seconds * MeanStates(record_.sweeps);
  } else if (!total.finished) {
    pace.trial_seconds += settings_.first_lap;
  }
  return pace;
}

// Searches of one kind all expand the same states, so the quickest can tell the others how many.
void Turns::FindModels(const Paces& paces) {
  for (const auto kind : {&internal::Traits::breadth_first, &internal::Traits::two_ended}) {
    std::vector<size_t> alike = Every(0, 1, searchers_.size());
    std::erase_if(alike, [&](size_t who) {
      const EntrantRecord& entrant = record_.entrants[who];
      return !(entrant.entrant->traits.*kind) || entrant.swept ||
             paces.entrants[who].state_seconds == 0;
    });
    std::ranges::sort(alike, {}, [&](size_t who) { return paces.entrants[who].state_seconds; });
    for (size_t i = 1; i < alike.size(); ++i) record_.entrants[alike[i]].model = alike[0];
  }
}

// The swept queries that are nearest in size to what the stint asks for, and not met before.
std::vector<size_t> Turns::Pick(const Stint& stint) {
  std::vector<size_t> places = Every(0, 1, swept_trials_.size());
  std::ranges::sort(places, {}, [&](size_t i) {
    return std::abs(std::log((record_.sweeps[i].states() + 1) / stint.picked_size));
  });
  // Chance chooses among the nearest, so that two laps seldom take the same.
  places.resize(std::min(places.size(), std::max(stint.trials, places.size() / 32)));
  std::shuffle(places.begin(), places.end(), random_);
  std::vector<size_t> trials(stint.trials);
  for (size_t i = 0; i < trials.size(); ++i) trials[i] = swept_trials_[places[i % places.size()]];
  return trials;
}

void Turns::Run(const Lap& lap, const Paces& paces) {
  const size_t entrants = searchers_.size();
  std::vector<std::unique_ptr<Slices>> slices(entrants);
  for (size_t who = 0; who < entrants; ++who) {
    const Stint& stint = lap.stints[who];
    if (stint.states == 0) {
      record_.entrants[who].dealt += stint.trials;
      continue;
    }
    const auto numbers =
        stint.picked_size > 0 ? Pick(stint) : Every(next_trial_, 1, next_trial_ + stint.trials);
    trials_.Load(numbers);
    slices[who] =
        std::make_unique<Slices>(trials_, numbers, std::move(searchers_[who]), stint,
                                 paces.entrants[who], settings_.budget, record_.entrants[who]);
    Guarded(who, [&] { NewSearcher(who); });  // For warming up.
  }

  std::vector<size_t> blocks = Every(0, 1, lap.blocks);
  std::shuffle(blocks.begin(), blocks.end(), random_);
  for (const size_t block : blocks) RunBlock(lap, paces, block, slices);

  // Without a model, searches that were cut short give only a lower bound.
  for (EntrantRecord& entrant : record_.entrants)
    entrant.over_budget |= entrant.picked && record_.Population(entrant).empty();
  next_trial_ += lap.trials;
  record_.blocks += lap.blocks;
}

void Turns::RunBlock(const Lap& lap, const Paces& paces, size_t block,
                     const std::vector<std::unique_ptr<Slices>>& slices) {
  const auto trials_of = [&](size_t count) {
    return Every(next_trial_ + block, lap.blocks, next_trial_ + count);
  };
  trials_.Load(trials_of(lap.trials));
  // A program that answers many queries reuses its memory, so fresh pages are no part of a query.
  WarmHeap(kWarmBytes + std::ranges::max(prepared_, {}, &Built::index_bytes).index_bytes / 8);
  // For each entrant and round, the trials of its turn. A slice counts as one.
  std::vector<std::array<std::vector<size_t>, kRounds>> turns(slices.size());
  for (size_t who = 0; who < turns.size(); ++who) {
    const auto own =
        slices[who] ? Every(0, 1, slices[who]->a_block()) : trials_of(lap.stints[who].trials);
    const double worth = paces.entrants[who].trial_seconds * static_cast<double>(own.size()) /
                         (kFetchesATurn * prepared_[who].footprint.seconds() + 1e-9);
    const size_t most =
        lap.long_turns ? 1 : static_cast<size_t>(std::clamp<double>(worth, 1, kRounds));
    const size_t rounds =
        slices[who] ? kRounds : std::clamp<size_t>(own.size() / kLeastBatch, 1, most);
    for (size_t i = 0; i < own.size(); ++i) turns[who][i % rounds].push_back(own[i]);
    std::shuffle(turns[who].begin(), turns[who].end(), random_);
  }

  std::vector<size_t> order = Every(0, 1, turns.size());
  for (size_t round = 0; round < kRounds; ++round) {
    std::shuffle(order.begin(), order.end(), random_);
    for (const size_t who : order) {
      const std::vector<size_t>& batch = turns[who][round];
      if (batch.empty() || (slices[who] && slices[who]->ended())) continue;
      const Pace& pace = paces.entrants[who];
      Guarded(who, [&] {
        const double seconds = slices[who] ? slices[who]->seconds_each()
                                           : pace.trial_seconds * static_cast<double>(batch.size());
        WarmUp(who, pace, lap.long_turns ? HUGE_VAL : seconds);
        slices[who] ? slices[who]->Take(record_.blocks + block)
                    : TakeTurn(who, record_.blocks + block, batch);
      });
    }
  }
}

// The others have emptied the caches since its last turn.
void Turns::WarmUp(size_t who, const Pace& pace, double turn_seconds) {
  const double most = kMostWarmUpTime * settings_.min_time;
  // Of a large index, only many queries can show which parts belong in the caches.
  const bool learns = !prepared_[who].footprint.whole() && kManyQueries * pace.trial_seconds < most;
  const double seconds =
      learns ? most : std::clamp(turn_seconds / 4, kLeastWarmUpTime * settings_.min_time, most);
  prepared_[who].footprint.Fetch();
  const bool can_be_cut = !record_.prepare_included && pace.work_seconds > 0;
  if (!can_be_cut && pace.trial_seconds > seconds) return;
  const Turn turn = TurnOf(who, can_be_cut ? pace.WorkIn(seconds) : kNoWorkLimit);
  for (const Stopwatch watch; watch.Wall() < seconds;) trials_.Practise(turn, practised_[who]++);
}

void Turns::TakeTurn(size_t who, size_t block, const std::vector<size_t>& batch) {
  EntrantRecord& entrant = record_.entrants[who];
  const Turn turn = TurnOf(who, kNoWorkLimit);
  std::vector<Sample> samples;
  samples.reserve(batch.size());

  const Stopwatch watch;
  double wall = 0;
  try {
    while (samples.size() < batch.size() && !entrant.over_budget) {
      if (samples.size() + 1 < batch.size()) trials_.Expect(batch[samples.size() + 1]);
      const uint64_t allocations = Allocations();
      const Outcome outcome = trials_.Run(turn, batch[samples.size()]);
      Sample& sample = samples.emplace_back(Sample{.block = block, .outcome = outcome});
      sample.allocations = Allocations() - allocations;
      entrant.over_budget = !outcome.finished;
      if (samples.size() == batch.size()) MergeFreedBlocks();
      const double now = watch.Wall();
      sample.latency = now - std::exchange(wall, now);
    }
  } catch (...) {
    trials_.Check();  // Leaves no reply for the next entrant to answer for.
    throw;
  }
  const double seconds = std::min(wall, watch.Seconds());

  for (Sample& sample : samples) {
    sample.seconds = sample.outcome.seconds.value_or(sample.latency * seconds / wall);
    sample.latency = sample.outcome.seconds.value_or(std::min(sample.latency, seconds));
    sample.outcome.prepare_seconds *= seconds / wall;
  }
  trials_.Check();
  entrant.samples.insert(entrant.samples.end(), samples.begin(), samples.end());
}

void Turns::Weigh(const Paces& paces) {
  for (size_t who = 0; who < searchers_.size(); ++who) {
    // A solution's memory is in another process.
    if (!record_.entrants[who].entrant->is_solution)
      Guarded(who, [&] { WeighOne(who, paces.entrants[who]); });
  }
}

// Repeats the trial that stored most. Where others of its kind stored far more, or it would take
// long, the memory that a part of it takes for each state is scaled up.
void Turns::WeighOne(size_t who, const Pace& pace) {
  EntrantRecord& entrant = record_.entrants[who];
  const auto stored = [](const Sample& sample) { return sample.outcome.counters.stored; };
  const Sample& heaviest = *std::ranges::max_element(entrant.samples, {}, stored);
  struct Weight {
    double bytes;
    Outcome outcome;
  };
  const auto weigh = [&](uint64_t max_work) {
    trials_.Load({&heaviest.outcome.trial, 1});
    searchers_[who].reset();
    Weight weight;
    {
      const HeapWatch watch;
      NewSearcher(who);
      weight.outcome = trials_.Run(TurnOf(who, max_work), heaviest.outcome.trial);
      weight.bytes = static_cast<double>(watch.peak());
    }
    trials_.Check();
    return weight;
  };

  std::span<const Sample> population = record_.Population(entrant);
  if (record_.prepare_included) population = {};
  const Weight large =
      weigh(population.empty() ? kNoWorkLimit : pace.WorkIn(kWeighTime * settings_.min_time));
  double bytes = large.bytes;
  if (!population.empty()) {
    const auto most = static_cast<double>(stored(std::ranges::max(population, {}, stored)));
    const auto seen = static_cast<double>(large.outcome.counters.stored);
    const Weight small = weigh(large.outcome.work / 8);
    const double more = seen - static_cast<double>(small.outcome.counters.stored);
    if (most > seen && more > 0)
      bytes += (most - seen) * std::max(0.0, large.bytes - small.bytes) / more;
  }
  const int64_t held = record_.prepare_included ? 0 : entrant.index_bytes;
  entrant.peak_bytes = std::max(prepared_[who].peak_bytes, held + static_cast<int64_t>(bytes));
}

}  // namespace hops::harness
