// Internal. Puts the hubs in order. Any order gives right labels; a good one gives small ones.
//
// It samples trees of the routes that no hub lies on yet, takes the nodes that lie on most of
// those, and fills the sample up again, after Delling, Goldberg, Pajor and Werneck (ESA 2014).
#pragma once

#include <vector>

#include "hops/word/labels/hub_trees.h"

namespace hops::word {

// Every node's tree, highest rank first.
std::vector<HubTree> RankedTrees(const Subgraph& subgraph, Meter& meter);

}  // namespace hops::word
