#include "hops/harness/measure/race.h"

#include <algorithm>
#include <set>

#include "hops/harness/measure/turns.h"

namespace hops::harness {
namespace {

// A preparation that is quicker than this spends most of its time touching memory and code for the
// first time.
constexpr double kColdSeconds = 0.005;

// Builds the index a second time, for a truer figure, if it was quick or if every trial builds it.
Built PrepareWarm(const Fixture& fixture, Indexes& indexes, size_t entrant, const Limits& limits,
                  bool prepare_included) {
  Built built = indexes.Get(fixture, entrant, limits);
  if (!built.index || (built.seconds >= kColdSeconds && !prepare_included)) return built;
  built.index.reset();
  return indexes.Build(fixture, entrant, limits);
}

Record RaceOnce(const Group& group, const Fixture& fixture, Indexes& indexes,
                const RaceSettings& settings) {
  std::set<size_t> numbers = {group.baseline};
  for (const Row& row : group.rows) {
    if (row.kind == Row::Kind::kRace) numbers.insert(row.number);
  }
  const auto trials = fixture.NewTrials(settings.seed, MostTrials(settings, numbers.size()));
  Record record = {.prepare_included = trials->prepare_included(), .distinct = trials->distinct()};

  std::vector<Built> prepared;
  std::vector<EntrantRecord> unprepared;
  for (const size_t number : numbers) {
    EntrantRecord entrant = {&group.entrants[number]};
    Built built;
    entrant.failure = FailureOf([&] {
      if (entrant.entrant->is_solution) return;
      built = PrepareWarm(fixture, indexes, number, {.max_work = settings.budget},
                          record.prepare_included);
      entrant.over_budget = !built.index;
    });
    entrant.prepare_seconds = built.seconds;
    entrant.index_bytes = built.index_bytes;
    if (record.prepare_included) built.index.reset();
    if (!entrant.retired()) prepared.push_back(std::move(built));
    (entrant.retired() ? unprepared : record.entrants).push_back(std::move(entrant));
  }

  if (!prepared.empty()) TakeTurns(*trials, prepared, settings, record);
  record.entrants.insert(record.entrants.end(), unprepared.begin(), unprepared.end());
  return record;
}

}  // namespace

std::vector<Record> Race(const Group& group, const Fixture& fixture, Indexes& indexes,
                         const Options& options) {
  std::vector<Record> records(options.repetitions);
  for (uint64_t repetition = 0; repetition < records.size(); ++repetition) {
    const uint64_t seed = options.selection.seed + (repetition << 32);
    records[repetition] =
        RaceOnce(group, fixture, indexes, {seed, group.dataset.budget, options.min_time});
  }
  return records;
}

}  // namespace hops::harness
