// Other projects' searches as strategies. Building their graph counts as preparation.
#pragma once

#include "hops/harness/suite.h"

namespace hops::peers {

// Adds those of the peers below that this build and this machine have.
void AddInstalled(Suite& suite);

void AddBoost(Suite& suite);
void AddIgraph(Suite& suite);
void AddMaude(Suite& suite);
void AddNetworkit(Suite& suite);
void AddNetworkitLabels(Suite& suite);

}  // namespace hops::peers
