#include "peers/peers.h"

namespace hops::peers {

void AddInstalled([[maybe_unused]] Suite& suite) {
#ifdef HOPS_HAVE_BOOST
  AddBoost(suite);
#endif
#ifdef HOPS_HAVE_IGRAPH
  AddIgraph(suite);
#endif
#ifdef HOPS_HAVE_NETWORKIT
  AddNetworkit(suite);
  AddNetworkitLabels(suite);
#endif
#ifdef HOPS_HAVE_MAUDE
  AddMaude(suite);
#endif
}

}  // namespace hops::peers
