// Internal. Where an index lies in memory, so that it can be brought back into the caches at once.
//
// A program with one strategy keeps as much of its index cached as fits. In a race the others'
// turns evict it, and queries would take tens of milliseconds to fetch it again, one miss at a
// time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace hops::harness {

class Footprint {
 public:
  // Notes which blocks come and go. It allocates nothing meanwhile, so operator new may call it.
  class Tally {
   public:
    void Count(const void* block, int64_t bytes);  // Negative for a block that is freed.

   private:
    friend Footprint;
    struct Slot {
      uintptr_t chunk = 0;
      int64_t bytes = 0;
    };
    // By a chunk's low bits. Two rarely meet, and then one is merely not fetched.
    std::vector<Slot> slots_ = std::vector<Slot>(1 << 16);
  };

  Footprint() = default;
  // If that is more than the last cache holds, an even sample of it.
  explicit Footprint(const Tally& tally);

  void Fetch() const;
  double seconds() const;  // That Fetch takes, roughly, or a warm-up that stands in for it.
  // Whether Fetch leaves nothing out.
  bool whole() const { return whole_; }

 private:
  std::vector<uintptr_t> chunks_;
  bool whole_ = true;
};

}  // namespace hops::harness
