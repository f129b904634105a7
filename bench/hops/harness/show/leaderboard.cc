#include "hops/harness/show/leaderboard.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "absl/strings/str_join.h"
#include "hops/harness/show/format.h"

namespace hops::harness {
namespace {

Cells Line(const RaceRow& row) {
  const std::string& name = row.entrant->name;
  if (row.failed) return {"", name, kFailed};
  if (!row.ranked()) return {"", name, OverBudget(row["query_ns"] * 1e-9)};
  Cells line = {row.Rank(),           name,
                row.Time(),           row.MarginOf("query_ns"),
                row.Ratio("speedup"), row.MarginOf("speedup")};
  const bool counts = row["expanded_per_query"] > 0;
  line.push_back(counts ? row.Count("expanded_per_query") +
                              (row.entrant->traits.counts.empty() ? "" : "*")
                        : "-");
  line.push_back(counts ? Duration(row["ns_per_state"] * 1e-9) : "-");
  if (row.entrant->is_solution) {  // It works in another process.
    line.insert(line.end(), {"-", "-", "-", "-", ""});
  } else {
    line.insert(line.end(), {row.Count("allocations_per_query"), Bytes(row["peak_bytes"]),
                             Bytes(row["index_bytes"]), Duration(row["prepare_ns"] * 1e-9),
                             row.MarginOf("prepare_ns")});
  }
  return line;
}

// Who was quickest, by how much, and why.
std::string Verdict(const Leaderboard& board) {
  const std::vector<std::string> leaders = board.Leaders();
  if (leaders.empty()) return "Uncontested, as fewer than two strategies have a rank.";
  const bool doubted = board.Most("might_win") != 0;
  const char* const among = doubted ? " among those measured" : "";
  if (leaders.size() > 1) return absl::StrJoin(leaders, " and ") + " tied" + among + ".";
  std::string text = leaders[0] + (doubted ? " led" : " won") + among;
  if (const RaceRow& first = board.rows[0]; first["rank"] == 1 && first["rival"] != 0) {
    text += ", " + first.Ratio("rival_speedup") + " " + first.MarginOf("rival_speedup") +
            " as fast as its rival " + board.NameIn(first, "rival");
    if (first["rival_fewer_states"] != 0) {
      text += ": " + Figure(first["rival_fewer_states"]) + "x fewer states, each " +
              Figure(first["rival_cheaper_states"]) + "x as cheap";
    }
  }
  return text + ".";
}

std::string Advice(const Leaderboard& board) {
  std::map<double, std::string> steps;
  for (const RaceRow& row : board.rows) {
    const double from = row["advised_from"];
    if (from == 0) continue;
    steps[from] = row.entrant->name;
    if (from == 1) continue;
    steps[from] += " from " + Figure(from) + " queries (" + Figure(row["advised_from_low"]) +
                   " to " + Figure(row["advised_from_high"]) + ")";
  }
  if (steps.empty()) return "";
  if (!steps.contains(1)) steps[1] = board.Advised(1);
  const auto step = [](std::string* out, const auto& each) { *out += each.second; };
  return " With preparation, take " + absl::StrJoin(steps, "; ", step) + ".";
}

}  // namespace

std::string RaceRow::Rank() const {
  return ((*this)["tied"] != 0 ? "=" : "") + Figure((*this)["rank"]);
}

std::string RaceRow::Count(const std::string& counter) const {
  return Figure(std::round((*this)[counter] * 10) / 10);
}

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

std::vector<std::string> Leaderboard::Leaders() const {
  if (Most("showcase") == 0) return {};
  std::vector<std::string> names;
  for (const RaceRow& row : rows) {
    if (row["rank"] == 1) names.push_back(row.entrant->name);
  }
  // The baseline races even if the filter gives it no row.
  if (names.empty() || (names.size() == 1 && rows[0]["tied"] != 0)) {
    names.push_back(group->entrants[group->baseline].name);
  }
  return names;
}

std::vector<std::string> Leaderboard::Doubts() const {
  std::vector<std::string> names;
  for (const RaceRow& row : rows) {
    if (row["might_win"] != 0 || row["might_win_from"] != 0) names.push_back(row.entrant->name);
  }
  return names;
}

std::string Leaderboard::Advised(double queries) const {
  if (Most("showcase") == 0) return "-";
  std::string name = group->entrants[group->baseline].name;  // Unless it has a row.
  bool doubted = false;
  for (const RaceRow& row : rows) {
    const double from = row["advised_from"];
    const double until = row["advised_until"];
    if (from != 0 && from <= queries && (until == 0 || queries <= until)) name = row.entrant->name;
    doubted |= row["might_win_from"] != 0 && row["might_win_from"] <= queries;
  }
  return name + (doubted ? "?" : "");
}

void Leaderboard::Print(std::ostream& out) const {
  std::string title = group->key() + ", a race";
  if (Most("prepare_included") != 0) title += ", preparation included";
  if (Most("repeated") != 0) title += ", on work that repeats and so runs on warm caches";
  title += ". " + group->dataset.about;
  if (std::ranges::any_of(group->entrants, &Entrant::is_solution)) {
    title +=
        " A solution prepares on every call, so here every strategy does. Only its lengths are "
        "checked.";
  }
  out << '\n';
  PrintWrapped(title, "", out);
  const std::string& baseline = group->entrants[group->baseline].name;
  std::vector<Cells> lines = {{"", "strategy", "a query", "", "vs " + baseline, "", "states",
                               "a state", "allocs", "peak", "index", "prepare", ""}};
  for (const RaceRow& row : rows) lines.push_back(Line(row));
  PrintTable(lines, "rlrlrlrrrrrrr", out);
  std::string result = "Result: " + Verdict(*this) + Advice(*this);
  if (!Doubts().empty()) {
    result += " The budget stopped " + absl::StrJoin(Doubts(), " and ") +
              ", which may be faster; --budget=none lifts it.";
  }
  PrintWrapped(result, "  ", out);
}

}  // namespace hops::harness
