#include "hops/harness/measure/race.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "hops/harness/measure/heap.h"
#include "hops/harness/measure/turns.h"
#include "hops/support/stopwatch.h"

namespace hops::harness {
namespace {

// Times, as multiples of min_time.
constexpr double kFirstLapTime = 18;
constexpr double kRaceTime = 90;
constexpr double kPreparationTime = 0.6;  // For repeating one, before or after the laps.
constexpr double kLongestRepeated = 5;    // A preparation that takes longer is timed only once.
// On a large input everything is slow, so a race may also take this long for each second that the
// preparations took. The longest of them does not count, as it may be far out of line.
constexpr double kRaceTimeASecond = 64;
constexpr int kMostLaps = 4;
constexpr size_t kPreparationRounds = 6;
constexpr double kTimedShare = 0.8;     // Of a lap. Warming up and checking take the rest.
constexpr double kFirstLapShare = 0.1;  // Of such a longer race.

constexpr double kTrialsASecond = 1'000'000;  // Of min_time.
constexpr double kMostTrials = 400'000;

// The seconds that the race may take.
double TimeAllowed(const Options& options, const std::vector<Built>& prepared) {
  const double longest = std::ranges::max_element(prepared, {}, &Built::seconds)->seconds;
  const double seconds = SecondsToPrepare(prepared) - longest;
  return options.min_time * std::max(kRaceTime, kRaceTimeASecond * seconds);
}

// Repeats the quicker preparations, in rounds, so that they too have intervals. The first was timed
// with cold memory and while its heap was counted, so it stands only where there is no other.
void TimePreparations(const Fixture& fixture, const std::vector<Built>& prepared,
                      const RaceSettings& settings, Record& record) {
  const bool before = record.blocks == 0;
  const Limits limits = {.max_work = settings.budget};
  std::map<size_t, std::vector<size_t>> sharing;  // The entrants of each kind of index.
  for (size_t who = 0; who < prepared.size(); ++who) {
    if (prepared[who].index && !record.entrants[who].retired())
      sharing[record.entrants[who].entrant->index_kind].push_back(who);
  }
  for (size_t round = 0; round < kPreparationRounds; ++round) {
    for (const auto& kind : sharing) {
      const std::vector<size_t>& group = kind.second;
      const double seconds =
          static_cast<double>(round + 1) * record.entrants[group[0]].preparations.back();
      const bool first = before && round == 0;
      if (seconds > (first ? kLongestRepeated : kPreparationTime) * settings.min_time) continue;
      const auto number = [&](size_t who) { return record.entrants[who].entrant->number; };
      const std::string failure = FailureOf([&] {
        WarmHeap(2 * prepared[group[0]].peak_bytes);
        const Stopwatch building;
        const auto index = fixture.Prepare(number(group[0]), limits, nullptr);
        const double shared = building.Seconds();
        for (const size_t who : group) {
          std::vector<double>& preparations = record.entrants[who].preparations;
          const auto own =
              who == group[0] ? nullptr : fixture.Prepare(number(who), limits, index.get());
          if (first) preparations.clear();
          const Stopwatch making;
          const auto searcher = (own ? own : index)->NewSearcher();
          const bool has_scratch = record.entrants[who].entrant->traits.has_scratch;
          preparations.push_back(shared + (has_scratch ? making.Seconds() : 0));
        }
      });
      if (!failure.empty()) record.entrants[group[0]].failure = failure;
    }
  }
}

Record RaceOnce(const Group& group, const Fixture& fixture, Indexes& indexes,
                const Options& options, uint64_t seed, const Excess& excess) {
  const double stretch = options.stretch();
  const auto most_trials = static_cast<size_t>(std::clamp<double>(
      kTrialsASecond * options.min_time * stretch, 4 * kBlocksALap, kMostTrials));
  const auto trials = fixture.NewTrials(seed, most_trials);
  Record record = {.prepare_included = trials->prepare_included(), .distinct = trials->distinct()};
  const std::vector<Built> prepared = Enter(group, fixture, indexes, record);

  const double allowed = group.race_share * TimeAllowed(options, prepared);
  const double first_lap = std::max(kFirstLapTime * options.min_time, kFirstLapShare * allowed);
  const RaceSettings settings = {seed,      group.dataset.budget, options.min_time,
                                 first_lap, most_trials,          group.baseline};
  TimePreparations(fixture, prepared, settings, record);

  Turns turns(*trials, prepared, settings, record);
  Paces paces = turns.Pilot();
  // The first lap counts as planned, though a slow entrant's few trials can make it far longer.
  double left = stretch * allowed - first_lap;
  turns.Run(FirstLap(record, paces, settings), paces);
  // A shorter lap would narrow nothing, nor would more of them once the trials have run out.
  for (int laps = 1; laps < kMostLaps * stretch && left > stretch * allowed / 5; ++laps) {
    const std::vector<double> too_wide = excess(record);
    if (std::ranges::max(too_wide) <= 1) break;
    paces.Update(record);
    const Lap lap = NextLap(record, paces, settings, too_wide, kTimedShare * left);
    if (std::ranges::none_of(lap.stints, &Stint::trials)) break;
    const Stopwatch watch;
    turns.Run(lap, paces);
    left -= watch.Seconds();
  }
  turns.Weigh(paces);
  TimePreparations(fixture, prepared, settings, record);  // The machine may have changed.
  return record;
}

}  // namespace

std::vector<Built> Enter(const Group& group, const Fixture& fixture, Indexes& indexes,
                         Record& record) {
  std::set<size_t> numbers = {group.baseline};
  for (const Row& row : group.rows) {
    if (row.kind == Row::Kind::kRace) numbers.insert(row.number);
  }
  std::vector<Built> prepared;
  for (const size_t number : numbers) {
    EntrantRecord& entrant = record.entrants.emplace_back(EntrantRecord{&group.entrants[number]});
    Built& built = prepared.emplace_back();
    entrant.preparations = {0};
    if (entrant.entrant->is_solution) continue;
    entrant.failure = FailureOf([&] {
      built = indexes.Get(fixture, number, {.max_work = group.dataset.budget});
      entrant.over_budget = !built.index;
    });
    entrant.preparations = {built.seconds};
    entrant.index_bytes = built.index_bytes;
    if (record.prepare_included) {
      built.index.reset();
      built.footprint = {};
    }
  }
  return prepared;
}

double SecondsToPrepare(const std::vector<Built>& prepared) {
  std::set<double> preparations;  // Entrants that share an index have the same figure.
  for (const Built& built : prepared) preparations.insert(built.seconds);
  return std::accumulate(preparations.begin(), preparations.end(), 0.0);
}

std::vector<Record> Race(const Group& group, const Fixture& fixture, Indexes& indexes,
                         const Options& options, const Excess& excess) {
  std::vector<Record> records(options.repetitions);
  for (uint64_t repetition = 0; repetition < records.size(); ++repetition) {
    records[repetition] =
        RaceOnce(group, fixture, indexes, options, SeedOf(options, repetition), excess);
  }
  return records;
}

}  // namespace hops::harness
