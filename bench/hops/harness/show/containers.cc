#include "hops/harness/show/containers.h"

#include <algorithm>
#include <set>
#include <string>

#include "absl/strings/str_join.h"
#include "hops/harness/plan/build.h"
#include "hops/harness/show/format.h"

namespace hops::harness {
namespace {

// A partial row's figure stands in the line of the row that it explains.
bool HasLine(const RaceRow& row) { return row["partial"] == 0 || row["rank"] == 1; }

Cells Line(const RaceRow& row) {
  const std::string& name = row.entrant->name;
  if (row.failed) return {"", name, kFailed};
  if (!row.ranked()) return {"", name, OverBudget(row["query_ns"] * 1e-9)};
  return {row.Rank(),
          name + (row["unbeaten"] != 0 ? " *" : ""),
          row.Time(),
          row.Ratio("speedup"),
          row.MarginOf("speedup"),
          row.Ratio("table_speedup"),
          row.Ratio("hash_speedup"),
          row.Ratio("visited_speedup"),
          row.Ratio("dictionary_speedup"),
          row.Count("allocations_per_query"),
          Bytes(row["peak_bytes"])};
}

std::string Answer(const Leaderboard& board) {
  const std::vector<std::string> leaders = board.Leaders();
  if (leaders.empty()) return "uncontested, as fewer than two containers have a rank.";
  std::string text = (board.Most("might_win") != 0 ? "of those that finished, take " : "take ") +
                     absl::StrJoin(leaders, " or ");
  const RaceRow& first = board.rows[0];
  if (first["rank"] != 1) return text + ".";
  const auto times = [&](const std::string& counter) {
    return first.Ratio(counter) + " " + first.MarginOf(counter);
  };
  const std::string& baseline = board.group->entrants[board.group->baseline].name;
  if (first.entrant->name != baseline && first["speedup"] != 0) {
    text += (leaders.size() > 1 ? ". The first is " : ", which is ") + times("speedup") +
            " as fast as " + baseline;
    if (first["rival"] != 0 && board.NameIn(first, "rival") != baseline)
      text += " and " + times("rival_speedup") + " as fast as " + board.NameIn(first, "rival");
  }
  return text + ".";
}

std::string Unbeaten(const Leaderboard& board) {
  std::vector<std::string> rows;
  std::set<std::string> met;  // A container is named once, with its best hash.
  for (const RaceRow& row : board.rows) {
    const Container& own = row.entrant->container;
    const bool first = HasLine(row) && (own.visited_only || met.insert(own.name).second);
    if (first && row["unbeaten"] != 0 && row["rank"] > 1)
      rows.push_back(row.entrant->name + " (" + Bytes(row["peak_bytes"]) + ")");
  }
  if (rows.empty()) return "";
  return " To need less than its " + Bytes(board.rows[0]["peak_bytes"]) + ", take " +
         absl::StrJoin(rows, ", then ") + ".";
}

}  // namespace

void PrintContainers(const Leaderboard& board, std::ostream& out) {
  const Group& group = *board.group;
  std::string title = group.key() + ", a race of containers";
  if (group.dataset.scales) title += ", from this size to twice it";
  if (board.Most("repeated") != 0) title += ", on work that repeats and so runs on warm caches";
  out << '\n';
  PrintWrapped(title + ". " + group.dataset.about, "", out);
  std::vector<Cells> lines = {{"", "container-hash", "a query", "speed-up", "", "table", "hash",
                               "visited", "dictionary", "allocs", "peak"}};
  for (const RaceRow& row : board.rows) {
    if (HasLine(row)) lines.push_back(Line(row));
  }
  if (board.Most("visited_speedup") == 0) {
    for (Cells& line : lines) {
      if (line.size() > 3) line.erase(line.begin() + 7, line.begin() + 9);
    }
  }
  PrintTable(lines, "rlrrlrrrrrr", out);
}

void PrintContainerSummary(const std::vector<Leaderboard>& boards, std::ostream& out) {
  if (boards.empty()) return;
  const auto shown = [&](const char* counter) {
    return std::ranges::any_of(boards,
                               [&](const Leaderboard& board) { return board.Most(counter) != 0; });
  };
  const Group& first = *boards[0].group;
  std::string legend =
      "Speed-ups are over " + first.entrants[first.baseline].name + ", and ± is a 95% interval.";
  if (shown("tied")) legend += " = marks a shared rank.";
  if (shown("unbeaten")) legend += " * marks a row that nothing beats on both time and memory.";
  if (shown("table_speedup"))
    legend += " `table` is the gain over the baseline's container with the same hash.";
  if (shown("hash_speedup"))
    legend += " `hash` is the gain over the same container with its default hash.";
  if (shown("visited_speedup"))
    legend +=
        " `visited` is the gain from changing only the visited set, and `dictionary` from then "
        "changing that too.";
  if (shown("might_win")) legend += " The budget stopped some rows; --budget=none lifts it.";
  if (*kBuild.containers_left_out != '\0')
    legend += std::string(" This build leaves out ") + kBuild.containers_left_out + ".";
  out << '\n';
  PrintWrapped(legend, "", out);
  out << "\nWhich set to take.\n";
  for (const Leaderboard& board : boards)
    PrintWrapped(board.group->key() + ": " + Answer(board) + Unbeaten(board), "  ", out);
}

}  // namespace hops::harness
