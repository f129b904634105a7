#include "hops/harness/show/console.h"

#include <cmath>
#include <map>

#include "hops/datasets/text/message.h"
#include "hops/harness/show/containers.h"
#include "hops/harness/show/format.h"
#include "hops/harness/show/query_table.h"
#include "hops/harness/show/summary.h"

namespace hops::harness {
namespace {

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

void PrintForecast(const Plan& plan, const Options& options, std::ostream& out) {
  double seconds = 0;
  for (const Group& group : plan.groups) seconds += group.seconds;
  // About a third of the time goes into loading and preparing, which no flag changes.
  const double stretch = options.min_time / kDefaultMinTime * options.stretch() *
                         static_cast<double>(options.repetitions);
  seconds *= (1 + 2 * stretch) / 3;
  if (seconds < 10) return;
  out << "bench: " << text::Counted(plan.groups.size(), "dataset") << " will take about "
      << (seconds < 100 ? text::Counted(std::lround(seconds / 10) * 10, "second")
                        : text::Counted(std::lround(seconds / 60), "minute"))
      << ".\n";
}

void PrintGroup(const Group& group, const Results& results, std::ostream& out) {
  if (const Leaderboard board(group, results); board.rows.empty()) {
    PrintQueryTable(group, results, out);
  } else if (group.of_containers()) {
    PrintContainers(board, out);
  } else {
    board.Print(out);
  }
  std::vector<Cells> extras;
  for (const Row& row : group.rows) {
    const Measurement* const measurement = results.Find(row.FullName());
    if (row.kind == Row::Kind::kExtra && measurement != nullptr) {
      extras.push_back(ExtraLine(group, row, *measurement));
    }
  }
  PrintTable(extras, "lrl", out);
  out.flush();
}

void PrintEnding(const Plan& plan, const Results& results, std::ostream& out) {
  std::map<Lineup, std::vector<Leaderboard>> boards;
  for (const Group& group : plan.groups) {
    if (Leaderboard board(group, results); !board.rows.empty())
      boards[group.lineup].push_back(std::move(board));
  }
  PrintSummary(boards[Lineup::kStrategies], out);
  PrintContainerSummary(boards[Lineup::kContainers], out);
}

}  // namespace hops::harness
