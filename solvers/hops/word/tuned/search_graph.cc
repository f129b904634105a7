#include "hops/word/tuned/search_graph.h"

#include <algorithm>
#include <utility>

namespace hops::word {
namespace {

// Such a graph has few dead ends, no order keeps its neighbours close, and copying it costs most.
bool IsLargeAndDense(const Graph& graph) {
  constexpr uint64_t kWords = 50'000;
  constexpr uint64_t kMeanDegree = 8;
  return graph.steps_a_move() > 1 ||
         (graph.words() >= kWords && 2 * graph.word_pairs() >= kMeanDegree * graph.words());
}

// By node, the lowest in its component. Union-find, which needs each arc in one direction only.
Array<uint32_t> Leaders(const Rows& rows) {
  Array<uint32_t> leaders(rows.nodes());
  for (uint32_t node = 0; node < rows.nodes(); ++node) {
    uint32_t lowest = leaders[node] = node;
    for (const uint32_t next : rows.Neighbours(node)) {
      uint32_t leader = leaders[std::min(next, node)];
      while (leaders[leader] != leader) leader = leaders[leader] = leaders[leaders[leader]];
      leaders[std::max(leader, lowest)] = std::min(leader, lowest);
      lowest = std::min(leader, lowest);
    }
  }
  for (uint32_t& leader : leaders) leader = leaders[leader];
  return leaders;
}

}  // namespace

SearchGraph::SearchGraph(Graph graph, Meter& meter, Renumbering renumbering) {
  if (renumbering == Renumbering::kNever || IsLargeAndDense(graph)) {
    graph_.leaders = Leaders(graph.rows());
    graph_.core = graph.nodes();
    graph_.rows = graph.TakeRows();
  } else {
    graph_ = Renumber(graph, meter);
  }
  lexicon_ = graph.TakeLexicon();
}

bool SearchGraph::Joins(std::span<const uint32_t> some, std::span<const uint32_t> others) const {
  uint32_t tried = kNoWord;  // A bucket's words come together, and may be very many.
  for (const uint32_t one : some) {
    if (std::exchange(tried, graph_.leaders[NodeOf(one)]) == graph_.leaders[NodeOf(one)]) continue;
    for (const uint32_t other : others) {
      if (tried == graph_.leaders[NodeOf(other)]) return true;
    }
  }
  return false;
}

}  // namespace hops::word
