#include "hops/harness/standings/standings.h"

#include <algorithm>
#include <optional>

#include "hops/harness/standings/break_even.h"
#include "hops/harness/standings/estimate.h"

namespace hops::harness {
namespace {

using Estimates = std::map<size_t, Estimate>;  // Of the entrants that did not retire, by number.

void Put(Standing& standing, const std::string& name, Interval interval, double unit = 1) {
  standing.counters[name] = interval.value * unit;
  standing.counters[name + "_low"] = interval.low * unit;
  standing.counters[name + "_high"] = interval.high * unit;
}

// The counters that need no other entrant. `estimate` is null for one that retired.
Standing Alone(const Record& record, const EntrantRecord& entrant, const Estimate* estimate) {
  Standing standing;
  standing.failure = entrant.failure;
  if (!entrant.failure.empty()) return standing;
  auto& counters = standing.counters;
  for (const Sample& sample : entrant.samples) {
    if (sample.outcome.finished) counters["queries"] += static_cast<double>(sample.outcome.queries);
  }
  counters["prepare_ns"] = entrant.prepare_seconds * 1e9;
  counters["prepare_included"] = record.prepare_included;
  counters["repeated"] = entrant.samples.size() > record.distinct;
  counters["index_bytes"] = static_cast<double>(entrant.index_bytes);
  counters["peak_bytes"] = static_cast<double>(entrant.peak_bytes);
  counters["over_budget"] = entrant.over_budget;
  counters["estimated"] = estimate == nullptr || estimate->scaled();
  if (estimate == nullptr) {
    counters["query_ns"] = counters["query_ns_low"] = LowerBound(entrant) * 1e9;
  } else {
    Put(standing, "query_ns", estimate->Seconds(), 1e9);
    counters["p50_ns"] = estimate->Quantile(0.5) * 1e9;
    counters["p99_ns"] = estimate->Quantile(0.99) * 1e9;
  }
  return standing;
}

// A new rank begins only where every entrant above is proved faster than every one below.
void Rank(const Estimates& estimates, Standings& standings) {
  std::vector<size_t> order;
  for (const auto& [number, estimate] : estimates) order.push_back(number);
  std::ranges::sort(order, {}, [&](size_t i) { return standings[i].counters["query_ns"]; });
  size_t rank = 1;
  for (size_t place = 0; place < order.size(); ++place) {
    bool proved = true;
    for (size_t above = 0; above < place; ++above) {
      for (size_t below = place; below < order.size(); ++below) {
        proved &= estimates.at(order[above]).SpeedUpOver(estimates.at(order[below])).low > 1;
      }
    }
    if (proved) rank = place + 1;
    standings[order[place]].counters["rank"] = static_cast<double>(rank);
  }
}

// The entrants that have a rank in every repetition, with their median figures, quickest first.
struct Field {
  explicit Field(const std::vector<Standings>& repetitions) {
    const auto sorted = [&](size_t number, const char* counter) {
      std::vector<double> values(repetitions.size());
      for (size_t i = 0; i < values.size(); ++i)
        values[i] = repetitions[i].at(number).counters.at(counter);
      std::ranges::sort(values);
      return values;
    };
    const auto median = [&](size_t number, const char* counter) {
      const std::vector<double> values = sorted(number, counter);
      return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
    };
    for (const auto& [number, standing] : repetitions[0]) {
      if (sorted(number, "rank")[0] > 0) numbers.push_back(number);
    }
    std::ranges::sort(numbers, {}, [&](size_t i) { return median(i, "query_ns"); });
    for (const size_t i : numbers) {
      costs.push_back({median(i, "prepare_ns"), median(i, "query_ns"), median(i, "rank")});
    }
  }

  // 0 for an entrant that is not in the field.
  double RankOf(size_t number) const {
    const auto found = std::ranges::find(numbers, number);
    return found == numbers.end() ? 0 : costs[found - numbers.begin()].rank;
  }

  std::vector<size_t> numbers;
  std::vector<Cost> costs;
};

std::optional<size_t> ParentOf(const Group& group, size_t number) {
  const auto found =
      std::ranges::find(group.entrants, group.entrants[number].parent, &Entrant::name);
  return found == group.entrants.end() ? std::nullopt : std::optional(found->number);
}

// The quickest entrant that does not descend from this one.
std::optional<size_t> RivalOf(const Group& group, const Field& field, size_t number) {
  for (const size_t other : field.numbers) {
    std::optional<size_t> ancestor = other;
    // The count of steps ends a circle of parents.
    for (size_t step = 0; step < group.entrants.size() && ancestor && ancestor != number; ++step) {
      ancestor = ParentOf(group, *ancestor);
    }
    if (ancestor != number) return other;
  }
  return std::nullopt;
}

// How well a race shows its puzzle. Best is one in which the baseline and most others have a rank,
// and among those the one that the winner finds hardest, as that flatters nobody.
double Showcase(const Group& group, const Field& field, size_t entrants) {
  if (field.numbers.size() < 2) return 0;
  const double share = static_cast<double>(field.numbers.size()) / static_cast<double>(entrants);
  return share >= 0.75 && field.RankOf(group.baseline) > 0 ? 1 + field.costs[0].query : share;
}

// The counters that are the same in every repetition.
void Decide(const Group& group, const Field& field, bool prepare_included, Standings& standings) {
  // In a counter, 0 stands for nobody.
  const auto named = [](std::optional<size_t> number) {
    return number ? static_cast<double>(*number + 1) : 0;
  };
  for (auto& [number, standing] : standings) {
    const std::optional<size_t> rival = RivalOf(group, field, number);
    const double rank = field.RankOf(number);
    standing.counters["number"] = named(number);
    standing.counters["rival"] = named(rival);
    standing.counters["behind"] = rival && (rank == 0 || rank >= field.RankOf(*rival));
    standing.counters["tied"] = std::ranges::count(field.costs, rank, &Cost::rank) > 1;
    // Its time is only a lower bound, or 0 if it never got as far as a query.
    standing.counters["might_win"] = rank == 0 && standing.failure.empty() &&
                                     !field.costs.empty() &&
                                     standing.counters["query_ns"] < field.costs[0].query;
    standing.counters["showcase"] = Showcase(group, field, standings.size());
  }
  if (field.numbers.size() < 2) return;

  const std::vector<BreakEven> points = BreakEvenPoints(field.costs);
  for (size_t i = 0; i < points.size(); ++i) {
    auto& counters = standings[field.numbers[i]].counters;
    counters["winner"] = field.costs[i].rank == std::ranges::min(field.costs, {}, &Cost::rank).rank;
    if (prepare_included) {
      counters["advised_from"] = counters["winner"];
      continue;
    }
    const BreakEven& point = points[i];
    counters["pays_off"] = point.queries;
    counters["pays_off_against"] = point.against ? named(field.numbers[*point.against]) : 0;
    counters["pays_off_unproved"] = point.unproved;
    counters["advised_from"] = point.advised ? point.queries : 0;
    counters["advised_until"] = point.advised_until;
  }
}

}  // namespace

Standing::Standing() {
  for (const char* name : {"query_ns", "speedup", "parent_speedup", "rival_speedup"}) {
    Put(*this, name, {});
  }
  for (const char* name : {"queries",
                           "p50_ns",
                           "p99_ns",
                           "rank",
                           "estimated",
                           "over_budget",
                           "prepare_included",
                           "prepare_ns",
                           "repeated",
                           "number",
                           "rival",
                           "behind",
                           "tied",
                           "winner",
                           "might_win",
                           "pays_off",
                           "pays_off_against",
                           "pays_off_unproved",
                           "advised_from",
                           "advised_until",
                           "showcase"}) {
    counters[name] = 0;
  }
}

std::vector<Standings> DecideStandings(const Group& group, const std::vector<Record>& repetitions) {
  std::vector<Standings> standings(repetitions.size());
  std::vector<Estimates> estimates(repetitions.size());
  for (size_t i = 0; i < repetitions.size(); ++i) {
    for (const EntrantRecord& entrant : repetitions[i].entrants) {
      const size_t number = entrant.entrant->number;
      if (!entrant.retired()) estimates[i].try_emplace(number, repetitions[i], entrant);
      standings[i][number] =
          Alone(repetitions[i], entrant, entrant.retired() ? nullptr : &estimates[i].at(number));
    }
    Rank(estimates[i], standings[i]);
  }

  const Field field(standings);
  for (size_t i = 0; i < repetitions.size(); ++i) {
    Decide(group, field, repetitions[i].prepare_included, standings[i]);
    for (const auto& ranked : estimates[i]) {
      const auto compare = [&](const char* name, std::optional<size_t> other) {
        if (!other || !estimates[i].contains(*other)) return;
        Put(standings[i][ranked.first], name, ranked.second.SpeedUpOver(estimates[i].at(*other)));
      };
      compare("speedup", group.baseline);
      compare("parent_speedup", ParentOf(group, ranked.first));
      compare("rival_speedup", RivalOf(group, field, ranked.first));
    }
  }
  return standings;
}

std::string FamilyOf(const AnyDataset& dataset) {
  if (!dataset.sweep.empty()) return dataset.sweep;
  const size_t dash = dataset.name.rfind('-');
  const bool sized =
      dash != std::string::npos && dataset.name.find_first_of("0123456789", dash) == dash + 1;
  return dataset.name.substr(0, sized ? dash : std::string::npos);
}

}  // namespace hops::harness
