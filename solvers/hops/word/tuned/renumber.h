// Internal. Copies a graph of words without its arcs into dead ends, and in breadth-first order,
// so that the rows and the marks of a search's level lie close together.
//
// A dead end is a word in one bucket or none. Any two of its neighbours are one move apart, so a
// ladder through it is shorter without it: it can only be a shortest ladder's first or last word.
// It keeps its own row whole. So a shortest ladder of two moves or more can be followed from
// either end up to the word before the other, and one of a single move from one end at least.
#pragma once

#include <cstdint>

#include "hops/word/tuned/graph.h"

namespace hops::word {

struct Renumbered {
  Rows rows;
  Array<uint32_t> nodes;    // By word.
  Array<uint32_t> words;    // By node.
  Array<uint32_t> leaders;  // By node: the lowest in its component.
  uint32_t first_dead_end;  // They are the last nodes.
};

// A move is one step of `graph`.
Renumbered Renumber(const Graph& graph);

}  // namespace hops::word
