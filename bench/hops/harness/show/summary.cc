#include "hops/harness/show/summary.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>
#include <string>

#include "absl/strings/str_join.h"
#include "hops/harness/show/format.h"

namespace hops::harness {
namespace {

constexpr int kMostLines = 40;

// A table under a sentence, from which rows can be dropped to fit the screen.
struct Section {
  void Print(std::ostream& out) const {
    PrintWrapped(
        lead + (dropped == 0 ? "" : " The leaderboards have " + std::to_string(dropped) + " more."),
        "", out);
    PrintTable(lines, alignment, out);
  }

  // Drops the last of the rows that matter least.
  void Shorten() {
    const auto least = std::max_element(dullness.rbegin(), dullness.rend()).base() - 1;
    lines.erase(lines.begin() + 1 + (least - dullness.begin()));
    dullness.erase(least);
    ++dropped;
  }

  std::string lead;
  std::string alignment;
  std::vector<Cells> lines;           // The heading, and then the rows.
  std::vector<double> dullness = {};  // Of each row.
  size_t dropped = 0;
};

Section Answers(const std::vector<Leaderboard>& boards) {
  Section section = {"What to take for how many queries, with preparation.",
                     "llrrlllll",
                     {{"dataset", "quickest", "a query", "lead", "", "over", "for 1", "for 1,000",
                       "for a million"}}};
  for (const Leaderboard& board : boards) {
    const std::vector<std::string> leaders = board.Leaders();
    const RaceRow& first = board.rows[0];
    const AnyDataset& dataset = board.group->dataset;
    Cells& line = section.lines.emplace_back(Cells{
        board.group->puzzle + "/" + (dataset.varied.empty() ? dataset.name : dataset.varied)});
    section.dullness.push_back(0);
    if (leaders.empty()) {
      line.emplace_back("uncontested");
      continue;
    }
    line.push_back(
        (leaders.size() > 1 ? "a tie of " + std::to_string(leaders.size()) : leaders[0]) +
        (board.Most("might_win") != 0 ? "?" : ""));
    if (first["rank"] == 1 && first["rival"] != 0) {
      line.insert(line.end(), {first.Time(), first.Ratio("rival_speedup"),
                               first.MarginOf("rival_speedup"), board.NameIn(first, "rival")});
    }
    line.resize(6);
    for (const double queries : {1.0, 1e3, 1e6}) line.push_back(board.Advised(queries));
  }
  return section;
}

// Each entrant after its parent, with its depth.
std::vector<std::pair<const Entrant*, size_t>> Lineage(const std::vector<Entrant>& all) {
  std::vector<std::pair<const Entrant*, size_t>> lineage;
  const auto add = [&](auto& self, const Entrant& entrant, size_t depth) -> void {
    if (std::ranges::any_of(lineage, [&](const auto& each) { return each.first == &entrant; }))
      return;
    lineage.emplace_back(&entrant, depth);
    for (const Entrant& child : all) {
      if (child.parent == entrant.name) self(self, child, depth + 1);
    }
  };
  for (const Entrant& entrant : all) add(add, entrant, 0);
  return lineage;
}

Section Reasons(const Leaderboard& board) {
  Section section = {
      board.group->key() + ": why. Each row adds an idea to the row that it is indented under.",
      "lrlrrl",
      {{"strategy", "speed-up", "", "fewer states", "each as cheap", "idea"}}};
  const auto factor = [](double value) { return value == 0 ? "-" : Figure(value) + "x"; };
  std::vector<std::pair<size_t, size_t>>
      above;  // The rows that the next may be under, with depths.
  for (const auto& [entrant, depth] : Lineage(board.group->entrants)) {
    const RaceRow* const row = board.Find(*entrant);
    if (row == nullptr) continue;
    section.lines.push_back({std::string(depth, ' ') + entrant->name,
                             row->failed ? "FAILED" : row->Ratio("parent_speedup"),
                             row->MarginOf("parent_speedup"), factor((*row)["parent_fewer_states"]),
                             factor((*row)["parent_cheaper_states"]), entrant->change});
    // A row matters as much as the quickest one under it.
    const double time = row->ranked() ? (*row)["query_ns"] : HUGE_VAL;
    while (!above.empty() && above.back().second >= depth) above.pop_back();
    for (const auto& each : above)
      section.dullness[each.first] = std::min(section.dullness[each.first], time);
    above.emplace_back(section.dullness.size(), depth);
    section.dullness.push_back(time);
  }
  return section;
}

// It explains only the marks that the run has shown.
std::string Legend(const std::vector<Leaderboard>& boards) {
  std::set<std::string> doubts;
  std::set<std::string> units;
  bool estimated = false;
  bool tied = false;
  for (const Leaderboard& board : boards) {
    for (const std::string& name : board.Doubts()) doubts.insert(name);
    for (const RaceRow& row : board.rows) {
      if (!row.ranked()) continue;
      estimated |= row["estimated"] != 0;
      tied |= row["tied"] != 0;
      if (const auto counts = row.entrant->traits.counts; !counts.empty())
        units.insert(row.entrant->name + " counts " + std::string(counts));
    }
  }
  std::string legend = "± is a 95% interval. States and allocations are for one query.";
  if (estimated) legend += " ~ marks an estimate.";
  if (tied) legend += " = marks a shared rank.";
  if (!units.empty()) legend += " * " + absl::StrJoin(units, "; ") + ".";
  if (!doubts.empty()) {
    legend += " ? means that the budget stopped " + absl::StrJoin(doubts, " or ") +
              ", which may be faster there; --budget=none lifts it.";
  }
  return legend;
}

}  // namespace

void PrintSummary(const std::vector<Leaderboard>& boards, std::ostream& out) {
  if (boards.empty()) return;
  std::vector<Section> sections;
  // One row's leaderboard has said all that there is.
  if (boards.size() > 1 || boards[0].rows.size() > 1) {
    for (auto first = boards.begin(); first != boards.end();) {
      const auto end = std::find_if(first, boards.end(), [&](const Leaderboard& board) {
        return board.group->puzzle != first->group->puzzle;
      });
      const Leaderboard& showcase = *std::ranges::max_element(
          std::exchange(first, end), end, {},
          [](const Leaderboard& board) { return board.Most("showcase"); });
      if (showcase.rows.size() > 1) sections.push_back(Reasons(showcase));
    }
    sections.push_back(Answers(boards));
  }
  while (true) {
    std::ostringstream text;
    PrintWrapped((sections.empty() ? "" : "Summary. ") + Legend(boards), "", text);
    for (const Section& section : sections) section.Print(text);
    const auto longest = std::ranges::max_element(sections, {}, [&](const Section& each) {
      // The answers may take three times the room of one puzzle's reasons.
      return each.lines.size() * (&each == &sections.back() ? 1 : 3);
    });
    if (std::ranges::count(text.str(), '\n') <= kMostLines || sections.empty() ||
        longest->lines.size() <= 3) {
      out << '\n' << text.str();
      return;
    }
    longest->Shorten();
  }
}

}  // namespace hops::harness
