// Internal. The pruned searches of pruned landmark labelling (Akiba, Iwata and Yoshida, SIGMOD
// 2013).
//
// A hub's search is pruned at a node exactly if some shortest route to it passes a hub that
// ranks higher. The paper asks the labels built so far. Here that fact is a second bit, handed
// down the search itself, which ends at the first level that is all pruned. So searches are
// independent: they can run on threads, and 512 fit one vector. The labels are the same.
//
// A low hub's tree is small, though, and the pruned nodes around it are many. Once they cost more
// than asking would, its search asks the labels of the highest hubs after all (cover.h).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hops/word/analysis/subgraph.h"
#include "hops/word/labels/cover.h"

namespace hops::word {

// Root i is pruned by the nodes whose rank is below first_rank + i.
struct Roots {
  std::span<const uint32_t> nodes;
  uint32_t first_rank;
};

// A tree for each root. `ranks` is by node. The hubs of `cover` rank above every root.
std::vector<HubTree> GrowHubTrees(const Subgraph& subgraph, const std::vector<uint32_t>& ranks,
                                  Roots roots, const Cover& cover, Meter& meter);

}  // namespace hops::word
