#include "hops/rewrite.h"
#include "hops/rewrite/bidirectional.h"
#include "hops/rewrite/flat_hash.h"
#include "hops/rewrite/plain.h"
#include "hops/rewrite/tuned/tuned.h"

namespace hops {

// Each follows its parent.
std::vector<Strategy<Rewrite>> Rewrite::Strategies() {
  return {
      rewrite::Plain(),
      rewrite::FlatHash(),
      rewrite::FlatBidirectional(),
      rewrite::Tuned(),
  };
}

}  // namespace hops
