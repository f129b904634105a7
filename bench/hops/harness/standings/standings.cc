#include "hops/harness/standings/standings.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "absl/strings/str_split.h"
#include "hops/harness/standings/advice.h"
#include "hops/harness/standings/containers.h"
#include "hops/harness/standings/field.h"

namespace hops::harness {
namespace {

// A lead of the two quickest is wanted within this share of the margin, unless it is a wide one.
constexpr double kLeadMargin = 0.3;
constexpr double kWideLead = 10;

// How well a race shows its puzzle. Best is one in which the baseline and most others have a
// rank, and among those the one that the quickest finds hardest, as that flatters nobody.
double Showcase(const Field& field, size_t entrants) {
  if (field.order.size() < 2) return 0;
  const double share = static_cast<double>(field.order.size()) / static_cast<double>(entrants);
  if (share < 0.75 || !field.estimates.contains(field.group.baseline)) return share;
  return 1 + field.Time(field.order[0]).value * 1e9;
}

// The counters that need no other entrant.
void Describe(const Record& record, const EntrantRecord& entrant, const Field& field,
              Standing& standing) {
  standing.failure = entrant.failure;
  if (!entrant.failure.empty()) return;
  auto& counters = standing.counters;
  for (const Sample& sample : entrant.samples) {
    if (sample.outcome.finished) counters["queries"] += static_cast<double>(sample.outcome.queries);
  }
  counters["prepare_included"] = record.prepare_included;
  counters["repeated"] = entrant.samples.size() > record.distinct;
  counters["index_bytes"] = static_cast<double>(entrant.index_bytes);
  counters["peak_bytes"] = static_cast<double>(entrant.peak_bytes);
  counters["over_budget"] = counters["estimated"] = entrant.over_budget;
  if (entrant.over_budget) {
    counters["query_ns"] = counters["query_ns_low"] = LowerBound(entrant) * 1e9;
    if (!entrant.preparations.empty())
      counters["prepare_ns"] = std::ranges::min(entrant.preparations) * 1e9;
    return;
  }
  const Estimate& estimate = field.estimates.at(entrant.entrant->number);
  counters["estimated"] = estimate.scaled;
  standing.Put("query_ns", estimate.query.interval(), 1e9);
  standing.Put("search_ns", estimate.search.interval(), 1e9);
  standing.Put("prepare_ns", estimate.prepare, 1e9);
  counters["p50_ns"] = estimate.median * 1e9;
  counters["p99_ns"] = estimate.p99 * 1e9;
  counters["expanded_per_query"] = estimate.expanded;
  counters["generated_per_query"] = estimate.generated;
  counters["allocations_per_query"] = estimate.allocations;
  if (estimate.expanded > 0) counters["ns_per_state"] = counters["query_ns"] / estimate.expanded;
}

// The speed-up over another, and its two factors where both count the same thing.
void Compare(const Field& field, size_t number, const std::string& whom,
             std::optional<size_t> other, Standing& standing) {
  const Interval speed_up = field.SpeedUp(number, other);
  standing.Put(whom + "_speedup", speed_up);
  if (!other || speed_up.value == 0) return;
  const auto& entrants = field.group.entrants;
  const double fewer = field.estimates.at(*other).expanded / field.estimates.at(number).expanded;
  if (!std::isnormal(fewer) || entrants[number].traits.counts != entrants[*other].traits.counts)
    return;
  standing.counters[whom + "_fewer_states"] = fewer;
  standing.counters[whom + "_cheaper_states"] = speed_up.value / fewer;
}

void DecideRanks(const Record& record, const Field& field, Standings& standings) {
  std::multiset<double> ranks;
  bool doubted = false;
  for (const EntrantRecord& entrant : record.entrants) {
    const size_t number = entrant.entrant->number;
    const std::optional<size_t> rival = field.Rival(number);
    auto& counters = standings[number].counters;
    counters["rank"] = field.Rank(number);
    if (!field.IsPartial(number)) ranks.insert(counters["rank"]);
    counters["number"] = static_cast<double>(number + 1);
    counters["rival"] = rival ? static_cast<double>(*rival + 1) : 0;
    counters["behind"] = rival && field.SpeedUp(number, rival).low <= 1;
    counters["showcase"] = Showcase(field, record.entrants.size());
    const bool might_win = entrant.over_budget && entrant.failure.empty() && !field.order.empty() &&
                           LowerBound(entrant) < field.Time(field.order[0]).high;
    counters["might_win"] = might_win;
    doubted |= might_win;
  }
  for (const size_t number : field.order) {
    auto& counters = standings[number].counters;
    counters["tied"] = ranks.count(counters["rank"]) > (field.IsPartial(number) ? 0 : 1);
    counters["winner"] = counters["rank"] == 1 && field.order.size() > 1 && !doubted;
  }
}

void DecideAdvice(const Record& record, const Field& field, Standings& standings) {
  if (field.order.size() < 2) return;
  std::vector<Cost> costs;
  for (const size_t number : field.order) {
    const Estimate& estimate = field.estimates.at(number);
    costs.push_back({estimate.prepare, &estimate.search});
  }
  const std::vector<Step> steps = Advise(costs);
  for (size_t i = 0; i < steps.size(); ++i) {
    Standing& standing = standings[field.order[steps[i].cost]];
    standing.Put("advised_from", steps[i].from);
    standing.counters["advised_until"] = i + 1 < steps.size() ? steps[i + 1].from.value - 1 : 0;
  }
  for (const EntrantRecord& entrant : record.entrants) {
    if (!entrant.over_budget || !entrant.failure.empty()) continue;
    // Where its bound for a query includes the preparation, that is not added again.
    const bool included = record.prepare_included && !entrant.samples.empty();
    const double prepare = included ? 0 : std::ranges::min(entrant.preparations);
    standings[entrant.entrant->number].counters["might_win_from"] =
        MightWinFrom(prepare, LowerBound(entrant), costs, steps);
  }
}

}  // namespace

Standing::Standing() {
  for (const char* name : {"query_ns", "search_ns", "prepare_ns", "speedup", "parent_speedup",
                           "rival_speedup", "advised_from"}) {
    Put(name, {});
  }
  for (const auto name : absl::StrSplit(
           "queries p50_ns p99_ns expanded_per_query generated_per_query ns_per_state "
           "allocations_per_query parent_fewer_states parent_cheaper_states rival_fewer_states "
           "rival_cheaper_states estimated over_budget prepare_included repeated rank number rival "
           "behind tied winner might_win might_win_from advised_until showcase",
           ' ')) {
    counters[std::string(name)] = 0;
  }
}

void Standing::Put(const std::string& name, Interval interval, double unit) {
  counters[name] = interval.value * unit;
  counters[name + "_low"] = interval.low * unit;
  counters[name + "_high"] = interval.high * unit;
}

std::vector<Standings> DecideStandings(const Group& group, const std::vector<Record>& repetitions) {
  Record pooled = repetitions[0];
  for (size_t i = 1; i < repetitions.size(); ++i) pooled.Pool(repetitions[i]);
  const Field whole(group, pooled);
  Standings decided;
  DecideRanks(pooled, whole, decided);
  DecideAdvice(pooled, whole, decided);

  std::vector<Standings> all;
  for (const Record& record : repetitions) {
    const Field field(group, record);
    Standings& standings = all.emplace_back(decided);
    for (const EntrantRecord& entrant : record.entrants) {
      const size_t number = entrant.entrant->number;
      Standing& standing = standings[number];
      Describe(record, entrant, field, standing);
      standing.Put("speedup", field.SpeedUp(number, group.baseline));
      Compare(field, number, "parent", field.Parent(number), standing);
      Compare(field, number, "rival", whole.Rival(number), standing);
      if (group.of_containers()) CompareContainers(pooled, whole, field, number, standing);
    }
  }
  return all;
}

std::vector<double> ExcessWidths(const Group& group, const Record& record, double margin) {
  const Field field(group, record);
  std::map<size_t, double> excess;
  // Of a pair that is too wide, each is to blame as far as its own time is uncertain.
  const auto want = [&](size_t number, std::optional<size_t> other, double wanted) {
    const auto width = [&](Interval interval) {
      return std::log(interval.high / interval.value) / std::log1p(wanted);
    };
    const Interval speed_up = field.SpeedUp(number, other);
    const bool paired = other && other != number && speed_up.value > 0;
    const double pair = width(paired ? speed_up : field.Time(number));
    for (const size_t each : {number, paired ? *other : number}) {
      excess[each] = std::max(excess[each], std::min(pair, std::sqrt(2) * width(field.Time(each))));
    }
  };
  for (size_t place = 0; place < field.order.size(); ++place) {
    const size_t number = field.order[place];
    if (number != group.baseline || field.order.size() == 1) want(number, group.baseline, margin);
    const double lead = field.SpeedUp(number, field.Rival(number)).value;
    if (place < 2 && lead >= 1 && lead < kWideLead)
      want(number, field.Rival(number), kLeadMargin * margin);
  }
  std::vector<double> by_place;
  for (const EntrantRecord& entrant : record.entrants)
    by_place.push_back(excess[entrant.entrant->number]);
  return by_place;
}

std::string FamilyOf(const AnyDataset& dataset) {
  if (!dataset.sweep.empty()) return dataset.sweep;
  const size_t dash = dataset.name.rfind('-');
  const bool sized =
      dash != std::string::npos && dataset.name.find_first_of("0123456789", dash) == dash + 1;
  return dataset.name.substr(0, sized ? dash : std::string::npos);
}

}  // namespace hops::harness
