#include "hops/harness/show/summary.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>
#include <string>

#include "absl/strings/str_join.h"
#include "hops/harness/show/format.h"
#include "hops/harness/standings/standings.h"

namespace hops::harness {
namespace {

using Boards = std::vector<const Leaderboard*>;

constexpr int kMostLines = 40;
constexpr double kBarWidth = 7;
constexpr char kLegend[] =
    "Summary of speed-ups. A row adds an idea to the row that it is indented under. ± is a 95% "
    "interval, ~ marks an estimate, and bars are logarithmic. The last two columns are for the "
    "dataset named above each table.";

// The first and last of the showcase's family, and between them the showcase or else the middle
// one. If it has no relatives, all the puzzle's datasets stand in for them.
Boards Columns(const Boards& all, const Leaderboard* showcase) {
  Boards family = all;
  std::erase_if(family, [&](const Leaderboard* board) {
    return FamilyOf(board->group->dataset) != FamilyOf(showcase->group->dataset);
  });
  if (family.size() == 1) family = all;
  if (family.size() <= 3) return family;
  const bool at_end = showcase == family.front() || showcase == family.back();
  return {family.front(), at_end ? family[family.size() / 2] : showcase, family.back()};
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

// The speed-up with its bar; or the time, for the baseline and where that has no figure.
Cells Worth(const RaceRow* row, double largest) {
  if (row == nullptr) return {"", "", ""};
  if (!row->ranked()) return {row->failed ? "FAILED" : "no figure", "", ""};
  if (row->MarginOf("speedup").empty()) return {row->Time(), row->MarginOf("query_ns"), ""};
  const double bar = kBarWidth * std::log((*row)["speedup"]) / std::log(largest);
  return {row->Ratio("speedup"), row->MarginOf("speedup"), Bar(bar)};
}

std::vector<Cells> IdeasTable(const Boards& columns, const Leaderboard& showcase) {
  double largest = 10;
  Cells heading = {"over " + showcase.group->entrants[showcase.group->baseline].name};
  for (const Leaderboard* board : columns) {
    largest = std::max(largest, board->Most("speedup"));
    const AnyDataset& dataset = board->group->dataset;
    heading.insert(heading.end(), {dataset.varied.empty() ? dataset.name : dataset.varied, "", ""});
  }
  heading.insert(heading.end(), {"index", "pays off"});
  std::vector<Cells> lines = {heading};
  for (const auto& [entrant, depth] : Lineage(showcase.group->entrants)) {
    const RaceRow* const row = showcase.Find(*entrant);
    if (row == nullptr) continue;
    Cells& line = lines.emplace_back(Cells{std::string(depth, ' ') + entrant->name});
    for (const Leaderboard* board : columns) {
      for (std::string& cell : Worth(board->Find(*entrant), largest)) line.push_back(cell);
    }
    line.push_back((*row)["index_bytes"] > 0 ? Bytes((*row)["index_bytes"]) : "-");
    line.push_back(row->PaysOff());
  }
  return lines;
}

std::string Tally(const Boards& boards) {
  std::map<std::string, size_t> wins;
  for (const Leaderboard* board : boards) {
    const std::vector<std::string> winners = board->Winners();
    ++wins[winners.empty()      ? "nobody had a rival in"
           : winners.size() > 1 ? "the best tied in"
                                : winners[0] + " won"];
  }
  return " Of " + std::to_string(boards.size()) + " races, " +
         absl::StrJoin(wins, ", ", absl::PairFormatter(" ")) + ".";
}

std::vector<Cells> WinnersTable(const Boards& boards) {
  std::vector<Cells> lines = {
      {"dataset", "winner", "a query", "vs its rival", "index", "pays off"}};
  for (const Leaderboard* board : boards) {
    const std::vector<std::string> winners = board->Winners();
    const RaceRow& first = board->rows[0];
    Cells& line = lines.emplace_back(Cells{board->group->dataset.name});
    line.push_back(winners.empty()      ? "uncontested"
                   : winners.size() > 2 ? "a tie of " + std::to_string(winners.size())
                                        : absl::StrJoin(winners, " = "));
    if (first["winner"] == 0) continue;
    const std::string rival = first["rival"] == 0 ? "" : " " + board->NameIn(first, "rival");
    line.insert(line.end(), {first.Time(), first.Ratio("rival_speedup") + rival,
                             Bytes(first["index_bytes"]), first.PaysOff()});
  }
  return lines;
}

// One puzzle's part of the summary.
struct Section {
  explicit Section(const Boards& boards) : winners(WinnersTable(boards)) {
    const Leaderboard* const showcase = std::ranges::max(
        boards, {}, [](const Leaderboard* board) { return board->Most("showcase"); });
    lead = showcase->group->key() + ": " + showcase->Verdict() +
           (boards.size() > 1 ? Tally(boards) : "");
    const Boards columns = Columns(boards, showcase);
    ideas = IdeasTable(columns, *showcase);
    for (size_t i = 0; i < columns.size(); ++i) alignment.insert(1, "rll");
  }

  void Print(std::ostream& out) const {
    PrintWrapped(lead, "", out);
    PrintTable(ideas, alignment, out, 1);
    if (left_out > 0) out << "  and " << left_out << " more, in the leaderboards\n";
    if (winners.size() > 2) PrintTable(winners, "llrlrr", out);
  }

  std::string lead;
  std::vector<Cells> ideas;
  std::string alignment = "lrr";
  size_t left_out = 0;  // Rows of `ideas` that did not fit.
  std::vector<Cells> winners;
};

// Takes one row from the longest table: a winner if there is one to spare, from the top since
// catalogues end with their hardest datasets, and otherwise the last idea.
bool Shorten(std::vector<Section>& sections) {
  auto& winners = std::ranges::max_element(sections, {}, [](const Section& each) {
                    return each.winners.size();
                  })->winners;
  Section& longest = *std::ranges::max_element(
      sections, {}, [](const Section& each) { return each.ideas.size(); });
  if (winners.size() > 2) {
    winners.erase(winners.begin() + 1);
  } else if (longest.ideas.size() > 3) {
    longest.ideas.pop_back();
    ++longest.left_out;
  } else {
    return false;
  }
  return true;
}

}  // namespace

void PrintSummary(const std::vector<Leaderboard>& boards, std::ostream& out) {
  if (boards.empty()) return;
  std::vector<Boards> by_puzzle;
  for (const Leaderboard& board : boards) {
    if (by_puzzle.empty() || by_puzzle.back()[0]->group->puzzle != board.group->puzzle)
      by_puzzle.emplace_back();
    by_puzzle.back().push_back(&board);
  }
  std::vector<Section> sections(by_puzzle.begin(), by_puzzle.end());
  std::ostringstream text;
  do {
    text.str("");
    PrintWrapped(kLegend, "", text);
    for (const Section& section : sections) section.Print(text);
  } while (std::ranges::count(text.str(), '\n') > kMostLines && Shorten(sections));
  out << '\n' << text.str();
}

}  // namespace hops::harness
