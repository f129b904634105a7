#include "hops/harness/show/console.h"

#include "hops/datasets/text/message.h"
#include "hops/harness/show/format.h"
#include "hops/harness/show/query_table.h"
#include "hops/harness/show/summary.h"

namespace hops::harness {
namespace {

constexpr char kKey[] =
    "Times are CPU time, or wall time where threads are named. In a race, ± is a 95% interval, = "
    "marks rows whose difference is not proved, and ~ an estimate. A row over budget was stopped "
    "early, and is not ranked; --budget allows more work. An index pays off from that many queries "
    "on: it then beats all that are quicker to prepare.";

void PrintLineage(const Group& group, std::ostream& out) {
  out << "\n== Leaderboard: " << group.puzzle << " ==\n";
  for (const Entrant& entrant : group.entrants) {
    PrintWrapped(entrant.name + (entrant.parent.empty() ? "" : ", from " + entrant.parent) + ": " +
                     entrant.change,
                 "  ", out);
  }
}

Cells ExtraLine(const Group& group, const Row& row, const Measurement& measurement) {
  std::string name = row.name.substr(group.puzzle.size() + 1);
  name.replace(name.find('/'), group.dataset.name.size() + 2, " ");
  if (row.threads > 0) name += ", " + text::Counted(row.threads, "thread");
  if (measurement.failed) return {name, "FAILED", ""};
  if (measurement.over_budget()) return {name, ">" + Duration(measurement.seconds), "over budget"};
  return {name, Duration(measurement.seconds / std::max(1.0, measurement["queries"])),
          measurement["queries"] > 0 ? "a query" : ""};
}

}  // namespace

void PrintResults(const Plan& plan, const Results& results, std::ostream& out) {
  out << '\n';
  PrintWrapped(kKey, "", out);
  std::vector<Leaderboard> boards;
  std::string puzzle;
  for (const Group& group : plan.groups) {
    if (std::exchange(puzzle, group.puzzle) != group.puzzle) PrintLineage(group, out);
    if (const Leaderboard board(group, results); board.rows.empty()) {
      PrintQueryTable(group, results, out);
    } else {
      boards.emplace_back(board).Print(out);
    }
    std::vector<Cells> extras;
    for (const Row& row : group.rows) {
      const Measurement* const measurement = results.Find(row.FullName());
      if (row.kind == Row::Kind::kExtra && measurement != nullptr) {
        extras.push_back(ExtraLine(group, row, *measurement));
      }
    }
    PrintTable(extras, "lrl", out);
  }
  PrintSummary(boards, out);
}

}  // namespace hops::harness
