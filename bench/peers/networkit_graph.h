// The word graph as NetworKit's own.
#pragma once

#include <networkit/graph/Graph.hpp>

#include "peers/adapters.h"

namespace hops::peers {

inline NetworKit::Graph NetworkitGraph(const Arcs& arcs) {
  NetworKit::Graph graph(arcs.nodes);
  std::vector<uint32_t> degrees(arcs.nodes);
  for (const auto& [tail, head] : arcs.list) ++degrees[tail];
  for (uint32_t node = 0; node < arcs.nodes; ++node)
    graph.preallocateUndirected(node, degrees[node]);
  for (const auto& [tail, head] : arcs.list) graph.addPartialEdge(NetworKit::unsafe, tail, head);
  graph.setEdgeCount(NetworKit::unsafe, arcs.list.size() / 2);
  return graph;
}

}  // namespace hops::peers
