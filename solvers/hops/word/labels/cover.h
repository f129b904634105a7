// Internal. The labels of the highest hubs, in a plain form for use while the rest are found. They
// tell whether one of those hubs lies on a route, and so let a search stop at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "hops/support/array.h"

namespace hops::word {

struct Branch {
  uint32_t node;
  uint32_t parent;  // The root is its own.
};

// The nodes that a search did not prune, nearest first.
using HubTree = std::vector<Branch>;

class Cover {
 public:
  // It leaves out what does not fit 16 bits. That is safe, as it then merely covers less.
  static constexpr size_t kMostHubs = 1 << 16;

  explicit Cover(uint32_t nodes) : firsts_(nodes + 1, 0) {}

  // Takes in the trees of the next hubs, for as long as they fit.
  void Add(std::span<const HubTree> trees);

  // It holds the hubs that rank below this.
  uint32_t hubs() const { return hubs_; }
  size_t mean_label() const { return entries_.size() / (firsts_.size() - 1); }

  // One thread's means to ask about the routes from one root.
  class Probe {
   public:
    explicit Probe(const Cover& cover) : cover_(cover) {}

    void Aim(uint32_t root);
    // Says for each node whether a route of at most `steps` leads to it through a hub.
    // Returns the entries that were read.
    size_t Test(std::span<const uint32_t> nodes, uint32_t steps,
                std::vector<uint8_t>& covered) const;

   private:
    const Cover& cover_;
    std::vector<uint16_t> aimed_;  // The root's hubs.
    std::vector<uint32_t> steps_;  // By hub.
  };

 private:
  std::span<const uint32_t> label(uint32_t node) const {
    return {entries_.data() + firsts_[node], entries_.data() + firsts_[node + 1]};
  }

  internal::Array<size_t> firsts_;     // By node.
  internal::Array<uint32_t> entries_;  // Steps, above the hub's rank.
  uint32_t hubs_ = 0;
  bool full_ = false;
};

}  // namespace hops::word
