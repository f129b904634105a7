// Internal. A slow entrant's part of a lap. Its few long searches are paused, so that it too has a
// short turn in every block, and meets the same moments of the machine as the others.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <thread>
#include <vector>

#include "hops/harness/measure/fiber.h"
#include "hops/harness/measure/laps.h"
#include "hops/harness/measure/record.h"

namespace hops::harness {

class Slices final : Observer {
 public:
  // It takes as many of the trials, which are loaded, as make up the stint's states.
  Slices(Trials& trials, std::vector<size_t> numbers, std::unique_ptr<AnySearcher> searcher,
         const Stint& stint, const Pace& pace, uint64_t budget, EntrantRecord& entrant);

  // Adds a slice to the entrant's record. The last of the lap's adds its samples too.
  void Take(size_t block);
  size_t a_block() const { return a_block_; }
  double seconds_each() const;  // As planned.
  bool ended() const { return fiber_.ended(); }

 private:
  void Search();
  void Observe(const Counters& counters) override;

  Trials& trials_;
  std::vector<size_t> numbers_;
  std::unique_ptr<AnySearcher> searcher_;
  const Stint& stint_;
  const Pace& pace_;
  uint64_t budget_;
  EntrantRecord& entrant_;
  size_t a_block_;
  std::thread::id thread_ = std::this_thread::get_id();
  Fiber fiber_{[this] { Search(); }};

  std::vector<Outcome> outcomes_;
  uint64_t before_ = 0;  // The states of the searches that have ended.
  uint64_t states_ = 0;  // With those of the one under way.
  size_t slices_ = 0;
  double seconds_ = 0;
  uint64_t allocations_ = 0;
};

}  // namespace hops::harness
