#include "hops/harness/measure/laps.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hops::harness {
namespace {

// In the first lap, one entrant gets at most this share, and so does loading the trials.
constexpr double kLargestShare = 0.3;
// Entrants whose numbers of trials are within this factor take the same, and so are fully paired.
constexpr double kAlike = 1.4;
// The width of an interval is itself uncertain, so a lap aims this far below what is wanted.
constexpr double kAim = 0.7;
// Where time is short, long searches and fresh trials get this many times the others' share.
constexpr double kHeavyWeight = 4;
constexpr double kHopeless = 2;
constexpr double kLeastStates = 32;  // A smaller search says nothing of the cost of a state.
constexpr double kMostGrowth = 6;    // Of an entrant's time, in one lap.

double Count(size_t count) { return static_cast<double>(count); }

double Seconds(const EntrantRecord& entrant) {
  double seconds = 0;
  for (const Sample& sample : entrant.samples) seconds += sample.seconds;
  return seconds;
}

// The most trials that any entrant was dealt.
size_t TrialsSoFar(const Record& record) {
  return std::ranges::max_element(record.entrants, {}, &EntrantRecord::dealt)->dealt;
}

// A state costs more or less as a search goes on, so an entrant that has time for only a few
// searches spends it on those of the typical size, or on one that is as large as it can afford.
Stint PickedStint(const Record& record, const EntrantRecord& entrant, const Pace& pace,
                  double seconds) {
  const double affordable = std::max(kLeastStates, seconds / pace.state_seconds);
  const double states = std::min(TypicalStates(record.sweeps), affordable);
  if (states < TypicalStates(entrant.samples) / 2) return {};  // It would add nothing.
  const double trials = std::round(affordable / states);
  return {static_cast<size_t>(trials), trials * states, states};
}

// Turns each entrant's seconds into trials, of which there are at most `most`.
Lap Deal(const Record& record, const Paces& paces, const RaceSettings& settings,
         const std::vector<double>& seconds, double most) {
  const bool first = record.blocks == 0;
  const bool repeats = record.distinct < 2 * kBlocksALap;  // So few would be too little to measure.
  const size_t all = std::min(settings.most_trials, repeats ? SIZE_MAX : record.distinct);
  most = std::min(most, Count(all - std::min(all, TrialsSoFar(record))));

  Lap lap = {std::vector<Stint>(seconds.size())};
  // The two quickest take every trial, which pairs them, if that costs less than loading it. So
  // does a search from both ends, which counts the states for others.
  const auto affordable = [&](size_t who) {
    const double each = paces.entrants[who].trial_seconds;
    const auto quicker = [&](const Pace& pace) {
      return pace.trial_seconds > 0 && pace.trial_seconds < each;
    };
    const bool leads = std::ranges::count_if(paces.entrants, quicker) < 2 ||
                       record.entrants[who].entrant->traits.two_ended;
    return std::max(seconds[who] / each, leads && each < paces.load_seconds ? most : 0);
  };
  std::vector<size_t> order(seconds.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](size_t who) { return record.entrants[who].retired(); });
  std::ranges::sort(order, std::greater(), affordable);
  double leader = HUGE_VAL;
  for (const size_t who : order) {
    const EntrantRecord& entrant = record.entrants[who];
    Stint& stint = lap.stints[who];
    const bool slow = affordable(who) < 2 * Count(kBlocksALap) && !record.prepare_included;
    if (slow && entrant.swept) {
      stint = PickedStint(record, entrant, paces.entrants[who], seconds[who]);
      continue;
    }
    const bool sliced = slow && entrant.model && 2 * affordable(who) < most;
    // Its queries differ greatly in size, so one that is sliced is dealt some to spare.
    const double trials =
        std::min(most, sliced ? 4 * affordable(who) + kLeastTrials : affordable(who));
    if (!sliced && kAlike * trials < leader) leader = trials;
    stint.trials =
        std::max(first ? kLeastTrials : 0, static_cast<size_t>(sliced ? trials : leader));
    if (stint.trials > record.distinct)
      stint.trials += (record.distinct - stint.trials % record.distinct) % record.distinct;
    if (sliced && stint.trials > 0)
      stint.states = std::max(1.0, seconds[who] / paces.entrants[who].state_seconds);
    lap.trials = std::max(lap.trials, stint.trials);
  }
  return lap;
}

// What an entrant, or the loading of trials, wants of a lap.
struct Wish {
  double seconds = 0;
  double weight = 1;
};

// Cuts the largest wishes down, each in proportion to its weight, until all fit into `seconds`.
void Fit(std::vector<Wish>& wishes, double seconds) {
  std::vector<Wish*> order(wishes.size());
  double weights = 0;
  for (size_t i = 0; i < wishes.size(); ++i) weights += (order[i] = &wishes[i])->weight;
  std::ranges::sort(order, {}, [](const Wish* wish) { return wish->seconds / wish->weight; });
  for (Wish* const wish : order) {
    seconds -= wish->seconds = std::min(wish->seconds, seconds * wish->weight / weights);
    weights -= wish->weight;
  }
}

}  // namespace

uint64_t Pace::WorkIn(double seconds) const {
  constexpr double kLeastWork = 100'000;  // Enough for some states.
  if (work_seconds == 0) return kNoWorkLimit;
  return static_cast<uint64_t>(std::clamp(seconds / work_seconds, kLeastWork, 1e18));
}

void Paces::Update(const Record& record) {
  for (size_t who = 0; who < entrants.size(); ++who) {
    const EntrantRecord& entrant = record.entrants[who];
    if (entrant.retired() || entrant.samples.empty()) continue;
    double states = 0;
    double work = 0;
    for (const Sample& sample : entrant.samples) {
      states += sample.states();
      work += static_cast<double>(sample.outcome.work);
    }
    const double seconds = Seconds(entrant);
    Pace& pace = entrants[who];
    // A solution's process costs more than the time that it reports, as only the pilot shows.
    if (entrant.entrant->is_solution) continue;
    pace.trial_seconds = seconds / Count(entrant.samples.size());
    if (states > 0) pace.state_seconds = seconds / states;
    if (work > 0) pace.work_seconds = seconds / work;
    if (entrant.picked)
      pace.trial_seconds = pace.state_seconds * MeanStates(record.Population(entrant));
  }
}

Lap FirstLap(const Record& record, const Paces& paces, const RaceSettings& settings) {
  const size_t entrants = record.entrants.size();
  const double each = settings.first_lap * std::min(kLargestShare, 0.75 / Count(entrants));
  const double loadable = settings.first_lap * kLargestShare / paces.load_seconds;
  const double least = Count(settings.first_lap > 0 ? kBlocksALap : kLeastTrials);
  const double most = std::min(Count(settings.most_trials) / 4, loadable);
  return Deal(record, paces, settings, std::vector(entrants, each), std::max(least, most));
}

Lap NextLap(const Record& record, const Paces& paces, const RaceSettings& settings,
            const std::vector<double>& excess, double seconds) {
  // Every entrant has at least as much again, so that a drift of the machine hits them all alike.
  const auto growth = [&](size_t who) {
    return excess[who] <= 1 ? 1 : std::min(std::pow(excess[who] / kAim, 2) - 1, kMostGrowth);
  };
  // Those that have taken every trial stay together, as pairing is what narrows their ratios.
  const size_t so_far = TrialsSoFar(record);
  double trials = 0;
  for (size_t who = 0; who < excess.size(); ++who) {
    if (record.entrants[who].dealt == so_far)
      trials = std::max(trials, growth(who) * Count(so_far));
  }

  std::vector<Wish> wishes(excess.size());
  for (size_t who = 0; who < excess.size(); ++who) {
    const EntrantRecord& entrant = record.entrants[who];
    const Pace& pace = paces.entrants[who];
    if (entrant.retired()) continue;
    const double own = entrant.dealt == so_far ? trials : growth(who) * Count(entrant.dealt);
    Wish& wish = wishes[who];
    wish.seconds = entrant.picked ? growth(who) * Seconds(entrant) : own * pace.trial_seconds;
    if (entrant.entrant->number == settings.baseline && excess[who] > 1)
      wish.seconds = std::max(wish.seconds, kMostGrowth * 2 * Seconds(entrant));
    if (entrant.picked && excess[who] > 1) {
      // Its interval narrows most with a whole search of the typical size.
      const double typical = TypicalStates(record.Population(entrant)) * pace.state_seconds;
      wish = {std::max(wish.seconds, typical), kHeavyWeight};
    }
    // The baseline is in every speed-up, while one that is far too wide cannot be helped much.
    if (entrant.entrant->number == settings.baseline) {
      wish.weight = 2 * kHeavyWeight;
    } else if (excess[who] > kHopeless && !entrant.picked && entrant.dealt < so_far) {
      wish.weight = 0.5;
    }
    wish.seconds = std::min(wish.seconds, trials * pace.trial_seconds);
  }
  wishes.push_back({trials * paces.load_seconds, kHeavyWeight});
  Fit(wishes, seconds);
  std::vector<double> granted(excess.size());
  for (size_t who = 0; who < granted.size(); ++who) granted[who] = wishes[who].seconds;
  return Deal(record, paces, settings, granted, wishes.back().seconds / paces.load_seconds);
}

}  // namespace hops::harness
