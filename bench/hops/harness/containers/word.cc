#include "hops/harness/containers/standard.h"
#include "hops/harness/containers/table.h"

namespace hops::harness {

void AddWordContainers(Suite& suite) { AddEveryContainer<Word>(suite); }

}  // namespace hops::harness
