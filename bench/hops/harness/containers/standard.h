// Internal. The containers that hops races itself. Each puzzle has a file, as they compile slowly.
#pragma once

#include "hops/harness/suite.h"

namespace hops::harness {

void AddWordContainers(Suite& suite);
void AddBoardContainers(Suite& suite);
void AddRewriteContainers(Suite& suite);

}  // namespace hops::harness
