// Internal. One component as a graph of its own, for searches from many nodes at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "hops/word/tuned/graph.h"

namespace hops::word {

// Such a search gives each source one bit. The width is the same on every vector target, so that
// the counters are.
inline constexpr size_t kSourcesABatch = 512;
inline constexpr size_t kSetLimbs = kSourcesABatch / 64;

// Nodes are numbered from 0: words first, and by rising degree, so that the loop over a node's
// neighbours runs as long as the one before it and is predicted.
class Subgraph {
 public:
  // `left_out` is by node, or empty.
  Subgraph(const Graph& graph, std::span<const uint32_t> component,
           const std::vector<bool>& left_out = {});

  const Rows& rows() const { return rows_; }
  std::span<const uint32_t> Neighbours(uint32_t number) const { return rows_.Neighbours(number); }

  uint32_t NumberOf(uint32_t node) const { return numbers_[node]; }
  uint32_t NodeOf(uint32_t number) const { return nodes_[number]; }
  uint32_t size() const { return static_cast<uint32_t>(nodes_.size()); }
  uint32_t words() const { return words_; }
  size_t arcs() const { return rows_.offsets.back(); }

 private:
  std::vector<uint32_t> nodes_;
  // By node; set only for ours, so a small subgraph is cheap.
  std::unique_ptr<uint32_t[]> numbers_;
  Rows rows_;
  uint32_t words_ = 0;
};

// Calls run(batch, worker, meter) for each batch of `sources`, from the last to the first, on the
// meter's threads. What each call counts on the meter it is given ends up on `meter`.
void ForEachBatch(size_t sources, Meter& meter,
                  const std::function<void(size_t, unsigned, Meter&)>& run);

}  // namespace hops::word
