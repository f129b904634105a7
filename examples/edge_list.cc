// A puzzle that reads files: an undirected graph, from lines of two names.
//
//   edge_list --dataset=graph:FILE --benchmark_filter=race
#include <cstdint>
#include <random>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

#include "hops/generic.h"
#include "hops/harness/suite.h"

struct Graph {
  static constexpr std::string_view kName = "graph";
  using State = uint32_t;  // Nodes are numbered as the file first names them.
  using Input = std::vector<std::vector<State>>;  // Each node's neighbours.

  static void Successors(const Input& neighbours, State node, auto visit) {
    for (const State next : neighbours[node]) visit(next);
  }

  // Every edge leads both ways.
  static void Predecessors(const Input& neighbours, State node, auto visit) {
    Successors(neighbours, node, visit);
  }
};

// A race asks for new pairs, so that no strategy meets a query twice.
std::vector<hops::Query<Graph>> RandomPairs(const Graph::Input& graph, uint64_t seed,
                                            size_t count) {
  std::mt19937_64 random(seed);
  const auto node = [&] { return static_cast<Graph::State>(random() % graph.size()); };
  std::vector<hops::Query<Graph>> pairs(count);
  for (auto& pair : pairs) pair = {node(), node()};
  return pairs;
}

// Empty lines, and those that begin with #, are skipped. The naive oracle finds the right answers.
hops::Workload<Graph> ReadEdges(hops::TextFile& file) {
  std::unordered_map<std::string, Graph::State> numbers;
  Graph::Input graph;
  const auto node = [&](const std::string& name) {
    const auto [known, added] = numbers.try_emplace(name, graph.size());
    if (added) graph.emplace_back();
    return known->second;
  };
  std::istringstream lines{std::string(file.text())};
  std::string line;
  for (size_t number = 1; std::getline(lines, line); ++number) {
    std::string first, second, more;
    std::istringstream(line) >> first >> second >> more;
    if (first.empty() || first[0] == '#') continue;
    if (second.empty() || !more.empty()) file.Fail(number, "an edge is two names");
    const Graph::State from = node(first);
    const Graph::State to = node(second);
    graph[from].push_back(to);
    graph[to].push_back(from);
  }
  if (graph.empty()) file.Fail(0, "there is no edge");
  return {.input = graph, .queries = RandomPairs(graph, 0, 16), .fresh = {RandomPairs}};
}

int main(int argc, char** argv) {
  hops::Suite suite;
  suite.AddPuzzle<Graph>({.strategies = hops::GenericStrategies<Graph>(),
                          .read = hops::FileReader(ReadEdges),
                          .size = [](const Graph::Input& graph) { return graph.size(); }});
  return suite.Run(argc, argv);
}
