#include "hops/harness/containers/standard.h"
#include "hops/harness/containers/table.h"

namespace hops::harness {

void AddRewriteContainers(Suite& suite) { AddEveryContainer<Rewrite>(suite); }

}  // namespace hops::harness
