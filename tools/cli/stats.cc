// `hops stats`: the shape of a dictionary's graph.
#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "cli/answer.h"
#include "cli/commands.h"
#include "hops/datasets/text/message.h"
#include "hops/word_graph.h"

namespace hops::cli {
namespace {

struct Stats {
  std::vector<std::pair<std::string, uint64_t>> figures;
  Path<Word> hardest;
  std::vector<uint64_t> distances;  // Empty unless asked for.
};

Stats Measure(const Dictionary& dictionary, const Session& session) {
  Meter meter(session.limits());
  const WordGraph graph(dictionary, meter);
  const WordGraph::Shape shape = graph.Measure(meter);
  Stats stats;
  stats.hardest = graph.HardestLadder(meter);
  stats.figures = {{"length", dictionary.length()},
                   {"words", shape.words},
                   {"edges", shape.edges},
                   {"components", shape.components},
                   {"isolated", shape.isolated},
                   {"largest_component", shape.largest_component},
                   {"diameter", stats.hardest.empty() ? 0 : stats.hardest.size() - 1}};
  if (session.options().distances) stats.distances = graph.Distances(meter);
  return stats;
}

void WriteJsonStats(Output& out, const Stats& stats) {
  Json::Line(out, [&](Json& json) {
    for (const auto& [name, value] : stats.figures) json.Key(name).Value(value);
    json.Key("hardest_ladder").Value(stats.hardest);
    if (!stats.distances.empty()) json.Key("distances").Value(stats.distances);
  });
}

void WriteText(Output& out, const Stats& stats) {
  const auto row = [&out](std::string label) -> Output& {
    std::replace(label.begin(), label.end(), '_', ' ');
    return out << Padded(std::move(label), 19);
  };
  for (const auto& [name, value] : stats.figures) row(name) << text::Grouped(value) << "\n";
  if (stats.hardest.size() > 1) {
    row("hardest pair") << text::Printable(stats.hardest.front() + " " + stats.hardest.back())
                        << "\n";
    WriteLadder(row("its ladder"), stats.hardest);
  }
  for (size_t moves = 1; moves < stats.distances.size(); ++moves) {
    row("pairs at " + text::Counted(moves, "move"))
        << text::Grouped(stats.distances[moves]) << "\n";
  }
}

}  // namespace

void PrintStats(Session& session) {
  const Dictionary dictionary = [&session] {
    const WordList list = LoadWords(session, session.options().length).list;
    return WordsOfLength(list, session.options().length.value_or(list.UsualLength()), session);
  }();
  const Stats stats = Measure(dictionary, session);
  (session.options().json ? WriteJsonStats : WriteText)(session.out(), stats);
  session.Finish(kSuccess);
}

}  // namespace hops::cli
