// Internal. A breadth-first search from one end that keeps every node's depth, for whole-graph
// work.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hops/word/tuned/graph.h"
#include "hops/word/tuned/level.h"

namespace hops::word {

class Sweep {
 public:
  static constexpr uint32_t kUnreached = UINT32_MAX;

  explicit Sweep(const Graph& graph)
      : graph_(graph), forest_(graph.rows()), steps_(graph.nodes(), kUnreached) {}

  // Forgets the last sweep and starts from `roots`, which are distinct.
  void Start(std::span<const uint32_t> roots);
  // Adds a level; returns false if it is empty.
  bool Advance(Meter& meter);
  // Sweeps the whole component of `root`.
  void Run(uint32_t root, Meter& meter);

  uint32_t steps(uint32_t node) const { return steps_[node]; }
  // The words of a route from one that is as far as any to a root.
  std::vector<uint32_t> LongestRoute() const;

 private:
  const Graph& graph_;
  Forest forest_;
  Side side_;
  Array<uint32_t> steps_;
};

// The graph's nodes, component by component.
class Components {
 public:
  Components(const Graph& graph, Meter& meter);

  size_t size() const { return components_.size(); }
  // Largest first. Its nodes start at a word of high degree and lead away from it.
  std::span<const uint32_t> nodes(size_t component) const {
    return {&nodes_[components_[component].first], components_[component].nodes};
  }
  uint32_t words(size_t component) const { return components_[component].words; }

 private:
  struct Component {
    uint32_t first;
    uint32_t nodes;
    uint32_t words;
  };

  Array<uint32_t> nodes_;
  std::vector<Component> components_;
};

}  // namespace hops::word
