#include "hops/harness/containers/standard.h"
#include "hops/harness/containers/table.h"

namespace hops::harness {

void AddBoardContainers(Suite& suite) { AddEveryContainer<Board>(suite); }

}  // namespace hops::harness
