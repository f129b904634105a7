#include "hops/word/labels/fringe.h"

#include <algorithm>

namespace hops::word {
namespace {

// A breadth-first search from one portal. It starts at the piece's nodes, whose rows are short.
void FindExits(const Graph& graph, const Piece& piece, size_t which, Fringe& fringe) {
  const uint32_t portal = piece.portals[which];
  std::vector<uint32_t> queue;
  for (const uint32_t node : piece.nodes) {
    const bool beside = std::ranges::count(graph.Neighbours(node), portal) > 0;
    fringe.exits[node][which] = {portal, portal, beside ? 1U : 0U, true};
    if (beside) queue.push_back(node);
  }
  for (size_t head = 0; head < queue.size(); ++head) {
    const uint32_t node = queue[head];
    for (const uint32_t next : graph.Neighbours(node)) {
      Exit& exit = fringe.exits[next][which];
      if (exit.steps > 0 || !fringe.Holds(next)) continue;
      exit.next = node;
      exit.steps = fringe.exits[node][which].steps + 1;
      queue.push_back(next);
    }
  }
}

void JoinPortals(const Graph& graph, const Piece& piece, Fringe& fringe, Meter& meter) {
  const auto through = [&](uint32_t node) {
    return fringe.exits[node][0].steps + fringe.exits[node][1].steps;
  };
  const auto row = graph.Neighbours(piece.portals[0]);
  meter.Spend(row.size());
  uint32_t apart = 1;
  if (std::ranges::count(row, piece.portals[1]) == 0) {
    const uint32_t middle = std::ranges::min(piece.nodes, {}, through);
    apart = through(middle);
    for (const size_t which : {0, 1}) {
      for (uint32_t node = middle; fringe.Holds(node); node = fringe.exits[node][which].next)
        fringe.needless[node] = false;
    }
  }
  for (const uint32_t node : piece.nodes) {
    auto& exits = fringe.exits[node];
    exits[0].needed &= exits[0].steps < exits[1].steps + apart;
    exits[1].needed &= exits[1].steps < exits[0].steps + apart;
  }
}

}  // namespace

Fringe::Fringe(const Graph& graph, const Components& components, Meter& meter)
    : needless(graph.nodes()) {
  const std::vector<Piece> pieces = FindPieces(graph, components, meter);
  exits.resize(graph.nodes());
  for (uint32_t node = 0; node < graph.nodes(); ++node) exits[node][0] = {node, node, 0, true};
  for (const Piece& piece : pieces) {
    for (const uint32_t node : piece.nodes) needless[node] = true;
    for (size_t which = 0; which < piece.portals.size(); ++which)
      FindExits(graph, piece, which, *this);
    static_assert(kMostPortals == 2);
    if (piece.portals.size() == 2) JoinPortals(graph, piece, *this, meter);
  }
}

}  // namespace hops::word
