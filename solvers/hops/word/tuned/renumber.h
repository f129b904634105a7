// Internal. Copies a graph of words so that its core (peeling.h) can be searched alone. The core is
// numbered in breadth-first order, so that the rows and the marks of a search's level lie close
// together. The peeled words follow, the last to go first.
#pragma once

#include <cstdint>

#include "hops/word/tuned/graph.h"

namespace hops::word {

struct Renumbered {
  Rows rows;                // All arcs but those below.
  Rows descents;            // The arcs that leave the core.
  Array<uint32_t> nodes;    // By word.
  Array<uint32_t> words;    // By node.
  Array<uint32_t> leaders;  // By node: the lowest in its component.
  uint32_t core;            // How many nodes it has.
  // By node past the core: the most peeled words on a climb from it, itself included.
  Array<uint32_t> climbs;
};

// A move is one step of `graph`.
Renumbered Renumber(const Graph& graph, Meter& meter);

}  // namespace hops::word
