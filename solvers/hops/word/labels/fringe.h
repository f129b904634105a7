// Internal. The nodes that need no label, because they lie in a piece (pieces.h) and so every route
// to the outside passes a portal. The idea is that of transit nodes (Bast, Funke, Sanders and
// Schultes, Science 2007).
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "hops/word/labels/pieces.h"

namespace hops::word {

// The shortest way from a node to a portal within its piece. A node in no piece is its own portal.
struct Exit {
  uint32_t portal = kNoWord;
  uint32_t next = kNoWord;
  uint32_t steps = 0;
  bool needed = false;  // Not if the way through another portal is as short.
};

struct Fringe {
  Fringe(const Graph& graph, const Components& components, Meter& meter);

  bool Holds(uint32_t node) const { return exits[node][0].portal != node; }

  // By node. All of a piece list its portals in the same order.
  Array<std::array<Exit, kMostPortals>> exits;
  // By node: whether the rest of the graph keeps its distances without it. A piece keeps one
  // shortest route between its portals.
  std::vector<bool> needless;
};

}  // namespace hops::word
