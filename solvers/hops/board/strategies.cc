#include "hops/board.h"
#include "hops/board/bidirectional.h"
#include "hops/board/bidirectional_dense.h"
#include "hops/board/bitmap.h"
#include "hops/board/dense.h"
#include "hops/board/flat_hash.h"
#include "hops/board/plain.h"
#include "hops/board/std_bidirectional.h"
#include "hops/board/tuned/tuned.h"

namespace hops {

// Each follows its parent.
std::vector<Strategy<Board>> Board::Strategies() {
  return {
      board::Plain(), board::StdBidirectional(),   board::FlatHash(), board::FlatBidirectional(),
      board::Dense(), board::BidirectionalDense(), board::Bitmap(),   board::Tuned(),
  };
}

}  // namespace hops
