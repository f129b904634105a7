#include "hops/harness/show/query_table.h"

#include <algorithm>
#include <tuple>

#include "hops/harness/show/format.h"

namespace hops::harness {
namespace {

// One strategy on one dataset. The filter may have left out either phase.
struct Phases {
  const Entrant* entrant;
  const Measurement* prepare = nullptr;
  const Measurement* query = nullptr;

  bool failed() const {
    return (prepare != nullptr && prepare->failed) || (query != nullptr && query->failed);
  }
  // Whether it got as far as an index, and so has a time for queries or at least a bound.
  bool searched() const { return query != nullptr && !failed() && (*query)["index_bytes"] > 0; }
  bool finished() const { return searched() && !query->over_budget(); }
  double a_query() const { return query->seconds / (*query)["queries"]; }

  // Finished rows by time. Bounds say nothing about order, so the others keep theirs.
  std::tuple<int, double> place() const {
    if (finished()) return {0, a_query()};
    return {failed() ? 3 : searched() ? 1 : 2, 0};
  }
};

std::string SpeedUp(const Phases& phases, const Phases* other) {
  if (other == nullptr || !phases.finished() || !other->searched()) return "-";
  return (other->finished() ? "" : ">") + Figure(other->a_query() / phases.a_query()) + "x";
}

Cells Line(const Phases& phases, const std::vector<Phases>& all, const std::string& baseline) {
  const std::string& name = phases.entrant->name;
  if (phases.failed()) return {name, kFailed};
  const Measurement& either = phases.query != nullptr ? *phases.query : *phases.prepare;
  if (either.over_budget()) return {name, OverBudget(phases.searched() ? phases.a_query() : 0)};
  const auto find = [&](const std::string& wanted) {
    const auto found = std::find_if(all.begin(), all.end(),
                                    [&](const Phases& p) { return p.entrant->name == wanted; });
    return found == all.end() ? nullptr : &*found;
  };
  const bool counts_states = either["expanded"] > 0 && phases.entrant->traits.counts.empty();
  return {name,
          phases.searched() ? Duration(phases.a_query()) : "-",
          SpeedUp(phases, find(baseline)),
          SpeedUp(phases, find(phases.entrant->parent)),
          counts_states ? Figure(either["expanded"] / either["queries"]) : "-",
          Bytes(either["index_bytes"]),
          phases.prepare != nullptr ? Duration(phases.prepare->seconds) : "-"};
}

}  // namespace

void PrintQueryTable(const Group& group, const Results& results, std::ostream& out) {
  std::vector<Phases> all;
  double queries = 0;
  for (const Row& row : group.rows) {
    const Measurement* const measurement = results.Find(row.FullName());
    if (measurement == nullptr || row.kind == Row::Kind::kExtra) continue;
    const Entrant* const entrant = &group.entrants[row.number];
    if (all.empty() || all.back().entrant != entrant) all.push_back({entrant});
    (row.kind == Row::Kind::kQuery ? all.back().query : all.back().prepare) = measurement;
    queries = std::max(queries, (*measurement)["queries"]);
  }
  std::ranges::stable_sort(all, {}, &Phases::place);

  out << '\n' << group.key();
  if (queries > 0) out << ", " << Figure(queries) << (queries == 1 ? " query" : " queries");
  out << (queries > 0 && !all.empty() ? ", repeated and unpaired\n" : "\n");
  if (all.empty()) return;
  const std::string& baseline = group.entrants[group.baseline].name;
  std::vector<Cells> lines = {
      {"strategy", "a query", "vs " + baseline, "vs parent", "expanded", "index", "prepare"}};
  for (const Phases& phases : all) lines.push_back(Line(phases, all, baseline));
  PrintTable(lines, "lrrrrrr", out);
}

}  // namespace hops::harness
