// Internal. One allocator for every strategy, through the global operator new: it measures memory,
// so that none reports its own, and asks for huge pages for all of it.
#pragma once

#include <cstdint>

#include "hops/harness/measure/footprint.h"

namespace hops::harness {

// Counts while it lives, the allocator's overhead included. One at a time. It adds a few
// nanoseconds to an allocation, so it watches no query that is timed.
class HeapWatch {
 public:
  explicit HeapWatch(Footprint::Tally* tally = nullptr);  // It is told of this thread's blocks.
  ~HeapWatch();
  HeapWatch(const HeapWatch&) = delete;
  HeapWatch& operator=(const HeapWatch&) = delete;

  // Beyond what was held at the start.
  int64_t held() const;
  int64_t peak() const;
};

// How many blocks this thread has allocated. Counting costs one addition a block, and is always on.
uint64_t Allocations();

// Fixes the thresholds that the allocator would otherwise move as it goes, which would make a
// strategy's page faults depend on who ran before it.
void ConfigureHeap();

// The allocator merges small freed blocks only at the next large allocation. This makes one, so
// that whoever freed them pays.
void MergeFreedBlocks();

// Touches this much free memory, so that no timed turn is the first to.
void WarmHeap(int64_t bytes);

// Tidies the heap now, so that the next benchmark does not pay for the last one's garbage.
void SettleHeap();

}  // namespace hops::harness
