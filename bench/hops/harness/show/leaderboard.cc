#include "hops/harness/show/leaderboard.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_join.h"
#include "hops/harness/show/format.h"

namespace hops::harness {
namespace {

Cells Line(const RaceRow& row) {
  const std::string& name = row.entrant->name;
  if (row.failed) return {"", name, kFailed};
  if (!row.ranked()) return {"", name, OverBudget(row["query_ns"] * 1e-9)};
  return {(row["tied"] != 0 ? "=" : "") + Figure(row["rank"]),
          name,
          row.Time(),
          row.MarginOf("query_ns"),
          row.Ratio("speedup"),
          row.MarginOf("speedup"),
          row.Ratio("parent_speedup"),
          row.MarginOf("parent_speedup"),
          Figure(row["queries"]),
          row.entrant->is_solution ? "-" : Bytes(row["index_bytes"]),
          row.entrant->is_solution ? "-" : Duration(row["prepare_ns"] * 1e-9),
          row.PaysOff()};
}

std::string Advice(const std::vector<RaceRow>& rows) {
  std::map<double, std::string> steps;
  for (const RaceRow& row : rows) {
    const double from = row["advised_from"];
    const double until = row["advised_until"];
    if (from == 0 || row["prepare_included"] != 0) continue;
    steps[from] = row.entrant->name + " for " + Figure(from) +
                  (until == 0      ? " or more"
                   : until == from ? ""
                                   : " to " + Figure(until));
  }
  if (steps.empty()) return "";
  const auto step = [](std::string* out, const auto& each) { *out += each.second; };
  return " By the number of queries, with preparation, take " + absl::StrJoin(steps, "; ", step) +
         ".";
}

}  // namespace

std::string RaceRow::Time() const {
  return ((*this)["estimated"] != 0 ? "~" : "") + Duration((*this)["query_ns"] * 1e-9);
}

std::string RaceRow::Ratio(const std::string& counter) const {
  if ((*this)[counter] == 0) return "-";
  return ((*this)["estimated"] != 0 && !MarginOf(counter).empty() ? "~" : "") +
         Figure((*this)[counter]) + "x";
}

std::string RaceRow::MarginOf(const std::string& counter) const {
  return Margin((*this)[counter], (*this)[counter + "_low"], (*this)[counter + "_high"]);
}

std::string RaceRow::PaysOff() const {
  if ((*this)["pays_off"] != 0) return Figure((*this)["pays_off"]);
  if ((*this)["pays_off_against"] == 0) return "-";
  return (*this)["pays_off_unproved"] != 0 ? "unproved" : "never";
}

Leaderboard::Leaderboard(const Group& raced, const Results& results) : group(&raced) {
  for (const Row& row : raced.rows) {
    const Measurement* const measurement = results.Find(row.FullName());
    if (row.kind == Row::Kind::kRace && measurement != nullptr) {
      rows.push_back({*measurement, &raced.entrants[row.number]});
    }
  }
  std::ranges::stable_sort(
      rows, {}, [](const RaceRow& row) { return row.ranked() ? row["query_ns"] : HUGE_VAL; });
}

const RaceRow* Leaderboard::Find(const Entrant& entrant) const {
  const auto found = std::ranges::find_if(
      rows, [&](const RaceRow& row) { return row.entrant->name == entrant.name; });
  return found == rows.end() ? nullptr : &*found;
}

double Leaderboard::Most(const std::string& counter) const {
  double most = 0;
  for (const RaceRow& row : rows) most = std::max(most, row[counter]);
  return most;
}

const std::string& Leaderboard::NameIn(const RaceRow& row, const std::string& counter) const {
  return group->entrants.at(static_cast<size_t>(row[counter]) - 1).name;
}

std::vector<std::string> Leaderboard::Winners() const {
  std::vector<std::string> names;
  for (const RaceRow& row : rows) {
    if (row["winner"] != 0) names.push_back(row.entrant->name);
  }
  // The baseline races even if the filter gives it no row.
  if (Most("showcase") > 0 && (names.empty() || (names.size() == 1 && rows[0]["tied"] != 0))) {
    names.push_back(group->entrants[group->baseline].name);
  }
  return names;
}

std::string Leaderboard::Verdict() const {
  const std::vector<std::string> winners = Winners();
  if (winners.empty()) return "uncontested, as fewer than two strategies have a rank.";
  std::vector<std::string> stopped;
  for (const RaceRow& row : rows) {
    if (row["might_win"] != 0) stopped.push_back(row.entrant->name);
  }
  const char* const result = stopped.empty() ? " won" : " led those that were measured";
  std::string text = absl::StrJoin(winners, " and ") + (winners.size() > 1 ? " tied" : result);
  if (const RaceRow& first = rows[0];
      winners.size() == 1 && first["winner"] != 0 && first["rival"] != 0) {
    text += ", " + first.Ratio("rival_speedup") + " " + first.MarginOf("rival_speedup") +
            " as fast as its rival " + NameIn(first, "rival");
  }
  if (!stopped.empty()) {
    text += ". The budget stopped " + absl::StrJoin(stopped, " and ") +
            ", which may be faster; --budget=none lifts it";
  }
  return text + "." + Advice(rows);
}

void Leaderboard::Print(std::ostream& out) const {
  out << '\n' << group->key() << ", a race";
  if (Most("prepare_included") != 0) out << ", preparation included";
  if (Most("repeated") != 0) out << ", on work that repeats and so runs on warm caches";
  out << '\n';
  if (!group->dataset.about.empty()) PrintWrapped(group->dataset.about, "  ", out);
  if (std::ranges::any_of(group->entrants, &Entrant::is_solution)) {
    out << "  A solution prepares on every call, so here every strategy does. Only its lengths are "
           "checked.\n";
  }
  const std::string& baseline = group->entrants[group->baseline].name;
  std::vector<Cells> lines = {{"", "strategy", "a query", "",
                               "vs " + (baseline.size() <= 8 ? baseline : "baseline"), "",
                               "vs parent", "", "queries", "index", "prepare", "pays off"}};
  for (const RaceRow& row : rows) lines.push_back(Line(row));
  PrintTable(lines, "rlrlrlrlrrrr", out);
  PrintWrapped("Result: " + Verdict(), "  ", out);
}

}  // namespace hops::harness
