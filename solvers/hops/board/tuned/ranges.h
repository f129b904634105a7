// Internal. Breadth-first search that takes a square's rolls as one range, for any die. With an
// index of the feet it searches from both ends.
//
// After a moves from the start, `landed_` holds exactly the squares that those moves can land on,
// and `jumped_to_` those that their jumps lead to. After b moves from the goal, `winning_` holds
// exactly the squares that are at most b moves from it. So a route of a + b moves exists, for a >
// 0, exactly if a move ends on a winning square. Each new member of these sets is checked for that,
// so the first meeting is a shortest route.
//
// Forwards, of the squares within a die's length of s on which moves from s end, only the lowest
// and the highest go on: their rolls and those from s cover the rolls of all between. Backwards,
// of the free squares before a landing only the lowest goes on, for the same reason.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hops/board.h"
#include "hops/board/tuned/buffer.h"
#include "hops/board/tuned/feet_index.h"
#include "hops/board/tuned/square_set.h"

namespace hops::board {

class Ranges {
 public:
  // Without `feet` it searches from the start alone.
  Ranges(const JumpMap& map, const FeetIndex* feet);

  Verdict Search(const Query<Board>& query, Meter& meter, Path<Board>& path);

 private:
  // Forwards, a square on which a move ends; backwards, one on which a move lands.
  struct Node {
    uint32_t square;
    uint32_t parent;
  };

  struct Tree {
    Buffer<Node> nodes;
    uint32_t size = 0;
    uint32_t expanded = 0;
  };

  // New winning squares. The landings that lead to them are looked up only when their level's turn
  // comes, as that of the last and largest never does.
  struct Won {
    uint64_t squares;
    uint32_t base;
    uint32_t parent;
    uint32_t lowest;  // The free one that goes on, or 0.
  };

  Range RollsFrom(uint32_t square) const;
  Range RollsTo(uint32_t landing) const;
  void Reset(const Query<Board>& query, Meter& meter);
  // Each grows its tree by a level, unless it first finds a landing that joins the two; or else 0.
  template <bool kWide>
  uint32_t GrowForwards(Meter& meter);
  template <bool kWide>
  uint32_t GrowBackwards(Meter& meter);
  // Queues the landings for a batch of them, and returns the rest.
  std::span<const Won> QueueLandings(std::span<const Won> won);
  // A landing so far that ends on the lowest of some squares.
  uint32_t LandingFor(uint32_t base, uint64_t squares) const;
  void Trace(uint32_t landing, uint32_t goal, Path<Board>& path) const;

  const JumpMap& map_;
  const FeetIndex* feet_;
  const uint32_t squares_;
  const uint32_t die_;
  Tree forward_;
  Tree backward_;
  Buffer<FeetIndex::Cursor> cursors_;
  std::vector<Won> won_;  // By the last level.
  std::vector<Won> won_before_;
  uint64_t won_squares_ = 0;
  SquareSet landed_;
  SquareSet jumped_to_;
  SquareSet winning_;
  uint32_t goal_ = 0;  // Of the last search, if there was one.
};

}  // namespace hops::board
