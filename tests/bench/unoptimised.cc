// The half of mixed_bench that is compiled with -O0.
#include <set>

#include "hops/harness/suite.h"
#include "hops/search.h"

hops::Strategy<hops::Board> UnoptimisedTwin() {
  return hops::MakeStrategy<hops::Board, hops::Bfs<hops::Board, std::set<uint32_t>>>("twin",
                                                                                     "plain", "");
}

int RunUnoptimised(const hops::Suite& suite, int argc, char** argv) {
  return suite.Run(argc, argv);
}
