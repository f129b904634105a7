// Internal. Peels off, one after another, words that a ladder can go round. The rest is the core.
//
// A dead end is a word in one bucket or none. Any two of its neighbours are one move apart, so it
// can only be a shortest ladder's first or last word. Dead ends go first, all at once.
//
// Any other word goes if each two of its remaining neighbours are one move apart, or are joined by
// another remaining word, as "cot" and "bat" are by "bot" and by "cat". So some shortest ladder
// first climbs through words that went ever later, then stays in the core, and then descends. This
// is a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, WEA 2008) that stops where
// it would need a shortcut.
#pragma once

#include <cstdint>

#include "hops/word/tuned/graph.h"

namespace hops::word {

struct Peeling {
  Array<uint32_t> words;  // In the order in which they went.
  uint32_t dead_ends;
};

// A move is one step of `graph`.
Peeling Peel(const Graph& graph, Meter& meter);

}  // namespace hops::word
