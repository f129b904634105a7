#include "hops/word.h"
#include "hops/word/astar.h"
#include "hops/word/bidirectional.h"
#include "hops/word/bidirectional_buckets.h"
#include "hops/word/bidirectional_csr.h"
#include "hops/word/buckets.h"
#include "hops/word/csr.h"
#include "hops/word/flat_hash.h"
#include "hops/word/labels/labels.h"
#include "hops/word/plain.h"
#include "hops/word/std_bidirectional.h"
#include "hops/word/std_bidirectional_buckets.h"
#include "hops/word/std_buckets.h"
#include "hops/word/tuned/tuned.h"

namespace hops {

// Each follows its parent.
std::vector<Strategy<Word>> Word::Strategies() {
  return {
      word::Plain(),
      word::FlatHash(),
      word::StdBidirectional(),
      word::StdBuckets(),
      word::FlatBidirectional(),
      word::FlatBuckets(),
      word::StdBidirectionalBuckets(),
      word::FlatBidirectionalBuckets(),
      word::Csr(),
      word::BidirectionalCsr(),
      word::Tuned(),
      word::AStar(),
      word::Labels(),
  };
}

}  // namespace hops
