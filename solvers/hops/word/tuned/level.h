// Internal. Grows one side of a bidirectional search by a level, without unpredictable branches.
//
// The level is taken in batches of a few hundred arcs, in three flat loops:
//  1. copy the rows end to end, a fixed width at a time whatever their length;
//  2. exchange each target's mark for this side's, keeping the old one;
//  3. with vectors, queue the targets whose old mark was stale.
// One loop for 2 and 3 is much slower: each place in the queue would wait for a mark to load. Only
// a level of very few nodes is taken in one plain loop.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "hops/word/tuned/lexicon.h"
#include "hops/word/tuned/rows.h"

namespace hops::word {

struct Side {
  uint32_t frontier() const { return end - head; }

  uint8_t mark = 0;
  uint32_t head = 0;  // Its deepest level in the queue.
  uint32_t end = 0;
  uint32_t depth = 0;  // Of that level, in steps.
};

// The trees of both sides, their levels one after another in one queue.
struct Forest {
  static constexpr size_t kBatchArcs = 256;
  // Rows are asked for this many places ahead in the queue, and their offsets twice as many.
  static constexpr size_t kLookAhead = 32;

  explicit Forest(const Rows& rows);

  // Takes two new marks; only when they run out are the old ones wiped.
  void Clear();
  // Starts side 0 or 1 from distinct roots that are not marked.
  Side Start(int side, std::span<const uint32_t> roots);
  bool Holds(uint32_t node) const { return marks[node] >= first_mark; }
  // Appends the nodes from a place in the queue up to its root.
  void Climb(uint32_t place, std::vector<uint32_t>& route) const {
    for (; place != kNoWord; place = parents[place]) route.push_back(queue[place]);
  }

  Array<uint8_t> marks;  // By node; stale if below first_mark.
  uint8_t first_mark = 1;
  Array<uint32_t> queue;
  Array<uint32_t> parents;  // Places in the queue.
  uint32_t size = 0;

  // The current batch.
  Array<uint32_t> batch_targets;
  Array<uint8_t> batch_parents;  // Places in the queue, from batch_head on.
  Array<uint8_t> batch_marks;
  uint32_t batch_head = 0;
  bool long_rows = false;
};

// An arc between the sides, as two places in the queue; kNoWord if there is none.
struct Bridge {
  uint32_t near = kNoWord;
  uint32_t far = kNoWord;
};

// It follows the arcs of `more` too, if given.
Bridge GrowLevel(const Rows& rows, Forest& forest, Side& near, const Side& far, Meter& meter,
                 const Rows* more = nullptr);

// Step 1 alone: moves `head` on towards the queue's end, and returns the batch's size. The queue
// must hold nodes for 2 * kLookAhead places more.
size_t GatherBatch(const Rows& rows, Forest& forest, size_t& head);

// Drops from a level of words those that differ from `word` in more than `letters` letters.
void NarrowLevel(const Lexicon& lexicon, Forest& forest, Side& side, uint32_t word,
                 uint32_t letters);

// GrowLevel for side 0 of a search from one end.
inline void GrowLevel(const Rows& rows, Forest& forest, Side& side, Meter& meter) {
  GrowLevel(rows, forest, side, forest.Start(1, {}), meter);
}

}  // namespace hops::word
