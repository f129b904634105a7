#include "hops/harness/measure/turns.h"

#include <algorithm>
#include <memory>
#include <numeric>
#include <random>

#include "hops/harness/measure/heap.h"
#include "hops/support/stopwatch.h"

namespace hops::harness {
namespace {

constexpr size_t kBlocks = 12;
constexpr size_t kRounds = 8;  // In a block.
constexpr size_t kLeastTrials = 4;
constexpr double kTrialsASecond = 245'760;  // Of min_time: 128 to a turn by default.
constexpr double kMostTrials = 200'000;

// Times, as multiples of min_time.
constexpr double kRaceTime = 30;     // Shared among the entrants.
constexpr double kEntrantTime = 12;  // The most for one of them.
constexpr double kLoadTime = 12;     // For making the trials and their right answers.
constexpr double kSearchTime = 2.5;  // After this, a search that can be estimated is stopped.
constexpr double kPilotTime = 0.05;  // For finding out how quick an entrant is.
constexpr double kWarmUpTime = 0.01;

// As multiples of an entrant's time. Instances differ far more than queries on one input do.
constexpr double kQueryOvertime = 3;
constexpr double kInstanceOvertime = 12;

constexpr uint64_t kPilotWork = 1'000'000;
constexpr uint64_t kLongPilotWork = 8'000'000;  // A query that needs more gets the fewest trials.
constexpr double kLeastSearchTime = 0.02;       // Seconds. No search is stopped sooner.
// Entrants within this factor of each other take the same trials, and so are fully paired.
constexpr double kAlike = 1.6;
constexpr double kFarSlower = 8;

// A race of few entrants spends the others' time on more queries, which narrows its intervals.
double Room(size_t entrants) { return std::clamp(12 / static_cast<double>(entrants), 1.0, 4.0); }

// Here `who` is always a position in the record's entrants.
class Racer {
 public:
  Racer(Trials& trials, const std::vector<Built>& prepared, const RaceSettings& settings,
        Record& record)
      : trials_(trials),
        prepared_(prepared),
        settings_(settings),
        record_(record),
        random_(settings.seed),
        entrant_time_(settings.min_time *
                      std::min(kEntrantTime, kRaceTime / static_cast<double>(prepared.size()))),
        states_(prepared.size()) {}

  void Run() {
    if (std::ranges::any_of(record_.entrants,
                            [](const auto& each) { return each.entrant->traits.breadth_first; })) {
      efforts_ = trials_.Efforts(random_());
    }
    ForEachEntrant([&](size_t who) { Pilot(who); });
    FindModel();
    ShareOutTrials();
    std::vector<size_t> blocks = Every(0, 1, record_.blocks);
    std::shuffle(blocks.begin(), blocks.end(), random_);
    for (const size_t block : blocks) RunBlock(block);
    ForEachEntrant([&](size_t who) { Weigh(who); });
    SampleEfforts();
    for (EntrantRecord& entrant : record_.entrants) DropFailedModel(entrant);
  }

 private:
  struct State {
    std::unique_ptr<AnySearcher> searcher;
    uint64_t max_work = 0;
    double trial_time = 0;  // As its pilot suggests.
    size_t practised = 0;
    Outcome pilot = {};  // In all.
    double pilot_time = 0;
  };

  const internal::Traits& TraitsOf(size_t who) const {
    return record_.entrants[who].entrant->traits;
  }

  Turn TurnOf(size_t who, uint64_t max_work) const {
    return {record_.entrants[who].entrant->number, states_[who].searcher.get(), max_work};
  }

  void NewSearcher(size_t who) {
    if (!trials_.prepare_included()) states_[who].searcher = prepared_[who].index->NewSearcher();
  }

  // Does `step` unless the entrant has retired, and retires it if that fails.
  void Guarded(size_t who, auto step) {
    EntrantRecord& entrant = record_.entrants[who];
    if (entrant.retired()) return;
    entrant.failure = FailureOf([&] {
      if (Attempt(step)) entrant.over_budget = true;
    });
  }

  void ForEachEntrant(auto step) {
    for (size_t who = 0; who < states_.size(); ++who) Guarded(who, [&] { step(who); });
  }

  // Finds roughly how long a trial takes, and when to stop a search that can be estimated.
  void Pilot(size_t who) {
    State& state = states_[who];
    NewSearcher(who);
    const bool estimable = TraitsOf(who).breadth_first && !efforts_.empty();
    const bool cut_short = !estimable && !trials_.prepare_included();
    const uint64_t pilot_work = estimable ? kPilotWork : cut_short ? kLongPilotWork : kNoWorkLimit;
    const Turn turn = TurnOf(who, std::min(settings_.budget / 4, pilot_work));
    const double enough = kPilotTime * settings_.min_time;
    Outcome total;
    double seconds = 0;
    // The first touches of memory mislead, so a quick entrant goes twice.
    for (int pass = 0; pass < 2 && seconds < 4 * enough + 1e-4; ++pass) {
      total = {};
      const Stopwatch watch;
      size_t count = 0;
      do {
        const Outcome outcome = trials_.Practise(turn, count++);
        total.finished &= outcome.finished;
        total.counters += outcome.counters;
        total.work += outcome.work;
        total.queries += outcome.queries;
      } while (watch.Wall() < (count < kLeastTrials ? 10 * enough : enough));
      seconds = watch.Seconds();
      state.trial_time = seconds / static_cast<double>(count);
    }

    state.max_work = settings_.budget;
    if (cut_short && !total.finished) {
      state.trial_time = std::max(state.trial_time, kQueryOvertime * entrant_time_ / kLeastTrials);
    }
    state.pilot = total;
    state.pilot_time = seconds;
    if (!estimable || total.counters.expanded == 0) return;
    record_.entrants[who].breadth_first = true;
    AllowStopping(who, std::reduce(efforts_.begin(), efforts_.end(), 0.0) /
                           static_cast<double>(efforts_.size()));
  }

  // Lets an entrant's long searches be stopped. That is sound only as its mean effort for a query
  // is known without them.
  void AllowStopping(size_t who, double mean_effort) {
    State& state = states_[who];
    state.trial_time = state.pilot_time * mean_effort / static_cast<double>(state.pilot.effort());
    if (settings_.budget == kNoWorkLimit) return;
    const double patience = std::max(kLeastSearchTime, kSearchTime * settings_.min_time);
    state.trial_time = std::min(state.trial_time, patience);
    const double work = static_cast<double>(state.pilot.work) * patience / state.pilot_time;
    if (work < static_cast<double>(state.max_work)) state.max_work = static_cast<uint64_t>(work);
  }

  // Searches from both ends all expand the same states. So the quickest becomes the model of those
  // that are far slower: it supplies their mean effort, and they can be stopped early.
  void FindModel() {
    if (trials_.prepare_included()) return;
    std::vector<size_t> two_ended = Every(0, 1, states_.size());
    std::erase_if(two_ended, [&](size_t who) {
      return !TraitsOf(who).two_ended || states_[who].pilot.counters.expanded == 0;
    });
    std::ranges::sort(two_ended, {}, [&](size_t who) { return states_[who].trial_time; });
    if (two_ended.empty() || !states_[two_ended[0]].pilot.finished) return;
    const State& model = states_[two_ended[0]];
    for (const size_t who : two_ended) {
      if (states_[who].trial_time < kFarSlower * model.trial_time) continue;
      record_.entrants[who].model = two_ended[0];
      AllowStopping(who, static_cast<double>(model.pilot.effort()) /
                             static_cast<double>(model.pilot.queries));
    }
  }

  // Without its model, stopped searches give only a lower bound.
  void DropFailedModel(EntrantRecord& entrant) const {
    if (!entrant.model || !record_.entrants[*entrant.model].retired()) return;
    entrant.model.reset();
    for (const Sample& sample : entrant.samples) entrant.over_budget |= !sample.outcome.finished;
  }

  // How many trials can be made and answered in the time for that.
  double AffordableTrials() {
    const double time =
        kLoadTime * settings_.min_time * (trials_.prepare_included() ? 1 : Room(states_.size()));
    const Stopwatch watch;
    size_t count = 0;
    do {
      trials_.Load({&count, 1});
    } while (++count < 32 && watch.Wall() < time / 20);
    return time * static_cast<double>(count) / watch.Seconds();
  }

  // Decides how many trials each entrant takes, so that all get about the same time.
  void ShareOutTrials() {
    const size_t distinct = trials_.distinct();
    double most = static_cast<double>(MostTrials(settings_, states_.size()));
    if (distinct >= 2 * kBlocks) {  // Fewer would leave too little to measure, so they repeat.
      const double least = static_cast<double>(settings_.min_time > 0 ? kBlocks : kLeastTrials);
      most = std::min({most, static_cast<double>(distinct), std::max(least, AffordableTrials())});
    }
    std::vector<size_t> quickest_first = Every(0, 1, states_.size());
    std::ranges::sort(quickest_first, {}, [&](size_t who) { return states_[who].trial_time; });
    const double overtime = trials_.prepare_included() ? kInstanceOvertime : kQueryOvertime;
    double leader = 0;
    for (const size_t who : quickest_first) {
      const double time = std::max(states_[who].trial_time, 1e-9);
      if (time > kAlike * leader) leader = time;
      // A trial in every block narrows an interval so much that it is worth some overtime.
      const double affordable = entrant_time_ / leader;
      const double wanted = std::max(affordable, std::min<double>(overtime * affordable, kBlocks));
      auto count = std::max(kLeastTrials, static_cast<size_t>(std::min(most, wanted)));
      if (count > distinct) count = (count + distinct - 1) / distinct * distinct;
      record_.entrants[who].samples.resize(count);
      record_.trials = std::max(record_.trials, count);
    }
    record_.blocks = std::min(kBlocks, record_.trials);
  }

  static std::vector<size_t> Every(size_t first, size_t step, size_t end) {
    std::vector<size_t> numbers;
    for (size_t number = first; number < end; number += step) numbers.push_back(number);
    return numbers;
  }

  void RunBlock(size_t block) {
    const size_t blocks = record_.blocks;
    trials_.Load(Every(block, blocks, record_.trials));
    std::vector<size_t> order = Every(0, 1, states_.size());
    std::vector<size_t> first_batch(states_.size());
    for (size_t& batch : first_batch) batch = random_() % kRounds;
    for (size_t round = 0; round < kRounds; ++round) {
      std::shuffle(order.begin(), order.end(), random_);
      for (const size_t who : order) {
        const size_t first = block + blocks * ((first_batch[who] + round) % kRounds);
        const auto batch = Every(first, blocks * kRounds, record_.entrants[who].samples.size());
        if (!batch.empty()) Guarded(who, [&] { TakeTurn(who, batch); });
      }
    }
  }

  // The others have emptied the caches since its last turn.
  void WarmUp(size_t who, const Turn& turn) {
    State& state = states_[who];
    const double time = kWarmUpTime * settings_.min_time;
    if (state.trial_time > time) return;
    for (const Stopwatch watch; watch.Wall() < time;) trials_.Practise(turn, state.practised++);
  }

  void TakeTurn(size_t who, const std::vector<size_t>& batch) {
    EntrantRecord& entrant = record_.entrants[who];
    const Turn turn = TurnOf(who, states_[who].max_work);
    WarmUp(who, turn);
    const bool may_stop = turn.max_work < settings_.budget;
    std::vector<Sample> samples(batch.size());

    const Stopwatch watch;
    double wall = 0;
    try {
      for (size_t i = 0; i < batch.size() && !entrant.over_budget; ++i) {
        samples[i].outcome = trials_.Run(turn, batch[i]);
        entrant.over_budget =
            !samples[i].outcome.finished && !(may_stop && samples[i].outcome.work > turn.max_work);
        if (i + 1 == batch.size()) MergeFreedBlocks();
        const double now = watch.Wall();
        samples[i].latency = now - std::exchange(wall, now);
      }
    } catch (...) {
      trials_.Check();  // Leaves no reply for the next entrant to answer for.
      throw;
    }
    const double seconds = std::min(wall, watch.Seconds());

    for (size_t i = 0; i < batch.size(); ++i) {
      samples[i].seconds = samples[i].latency * seconds / wall;
      samples[i].latency = std::min(samples[i].latency, seconds);
      if (const auto timed = samples[i].outcome.seconds)
        samples[i].seconds = samples[i].latency = *timed;
      entrant.samples[batch[i]] = samples[i];
    }
    trials_.Check();
  }

  // Measures peak memory by repeating the trial that stored most, unless that would take long.
  void Weigh(size_t who) {
    EntrantRecord& entrant = record_.entrants[who];
    const auto heaviest = std::ranges::max_element(entrant.samples, {}, [](const Sample& sample) {
      return std::pair(!sample.outcome.finished, sample.outcome.counters.stored);
    });
    if (heaviest->outcome.seconds) return;  // A solution's memory is in another process.
    if (!heaviest->outcome.finished || heaviest->seconds > settings_.min_time + kLeastSearchTime)
      return;
    const size_t trial = heaviest - entrant.samples.begin();
    trials_.Load({&trial, 1});
    states_[who].searcher.reset();
    {
      const HeapWatch watch;
      NewSearcher(who);
      trials_.Run(TurnOf(who, settings_.budget), trial);
      const int64_t held = trials_.prepare_included() ? 0 : entrant.index_bytes;
      if (watch.peak() > 0)
        entrant.peak_bytes = std::max(prepared_[who].peak_bytes, held + watch.peak());
    }
    trials_.Check();
  }

  void SampleEfforts() {
    const auto needs_them = [&](const EntrantRecord& entrant) {
      const auto stopped = [](const Sample& sample) { return !sample.outcome.finished; };
      return entrant.breadth_first &&
             (record_.HasFew(entrant) || std::ranges::any_of(entrant.samples, stopped));
    };
    if (std::ranges::none_of(record_.entrants, needs_them)) return;
    record_.efforts.push_back(std::move(efforts_));
    for (const Stopwatch watch; record_.efforts.size() < record_.blocks;) {
      const bool enough = record_.efforts.size() >= kLeastTrials && watch.Wall() > entrant_time_;
      record_.efforts.push_back(enough ? std::vector<uint64_t>() : trials_.Efforts(random_()));
    }
  }

  Trials& trials_;
  const std::vector<Built>& prepared_;
  const RaceSettings& settings_;
  Record& record_;
  std::mt19937_64 random_;
  double entrant_time_;
  std::vector<State> states_;
  std::vector<uint64_t> efforts_;
};

}  // namespace

size_t MostTrials(const RaceSettings& settings, size_t entrants) {
  return static_cast<size_t>(std::clamp<double>(kTrialsASecond * settings.min_time * Room(entrants),
                                                kBlocks, kMostTrials));
}

void TakeTurns(Trials& trials, const std::vector<Built>& prepared, const RaceSettings& settings,
               Record& record) {
  Racer(trials, prepared, settings, record).Run();
}

}  // namespace hops::harness
