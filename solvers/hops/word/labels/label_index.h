// Internal. Hub labels: each node outside the fringe lists some hubs with its distance to them,
// such that any two of a component share a hub on a shortest route between them.
//
// The route comes from the hub's own tree. Its inner nodes are stored together, in preorder, so a
// route crosses few cache lines, and those of the highest hubs stay warm.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "hops/word/labels/fringe.h"
#include "hops/word/labels/packed_array.h"
#include "hops/word/labels/preorder.h"
#include "hops/word/tuned/search_graph.h"

namespace hops::word {

class LabelIndex {
 public:
  LabelIndex(const Dictionary& dictionary, Meter& meter);

  const SearchGraph& graph() const { return *graph_; }
  const Lexicon& lexicon() const { return graph_->lexicon(); }
  size_t hub_count() const { return trees_.size(); }

  // An Exit with its portal's label, which is a range of entries, by rank. The range is empty if
  // the exit is not needed.
  struct Label {
    size_t end() const { return first + size; }

    uint64_t first : 40;  // It tells portals apart.
    uint64_t size : 16;
    uint64_t steps : 8;
    uint32_t next;
    uint32_t second;  // Where the node's second exit is kept, or 0 if it has none.
  };
  static_assert(kLargestPiece < 1 << 8 && kMostPortals == 2);
  const Label& label(uint32_t node, bool second = false) const {
    return labels_[second ? labels_[node].second : node];
  }

  // By entry: a hub's rank, and the distance to it.
  const PackedArray& hubs() const { return hubs_; }
  const PackedArray& steps() const { return steps_; }
  uint32_t most_steps() const { return most_steps_; }

  // The first quarter of a label holds the hubs of most routes, so its parents are fetched too.
  [[gnu::always_inline]] void Prefetch(const Label& label) const {
    hubs_.Prefetch(label.first, label.end(), cached_);
    steps_.Prefetch(label.first, label.end(), cached_);
    parents_.Prefetch(label.first, label.first + label.size / 4, cached_);
  }

 private:
  // Where a hub's inner nodes begin, and how many bits a place among them takes.
  struct Tree {
    uint64_t first : 58;
    uint64_t place_bits : 6;
  };

 public:
  // Walks from an entry's node to its hub.
  class Walk {
   public:
    Walk(const LabelIndex& index, size_t entry)
        : Walk(index, index.trees_[index.hubs_[entry]], index.parents_[entry]) {}

    uint32_t Step() {
      const uint64_t inner = inner_.BitsFrom(first_ + place_ * bits_) & mask_;
      place_ = inner >> node_bits_;
      return static_cast<uint32_t>(inner - (place_ << node_bits_));
    }

   private:
    Walk(const LabelIndex& index, Tree tree, size_t place)
        : inner_(index.inner_),
          first_(tree.first),
          node_bits_(index.node_bits_),
          bits_(node_bits_ + tree.place_bits),
          mask_((uint64_t{1} << bits_) - 1),
          place_(place) {}

    const PackedArray& inner_;
    const size_t first_;
    const size_t node_bits_;
    const size_t bits_;
    const uint64_t mask_;
    size_t place_;
  };

 private:
  Array<size_t> Allot(const std::vector<HubTree>& trees, const Fringe& fringe, Preorder& order);
  void KeepExits(const Fringe& fringe, const Array<size_t>& firsts,
                 const std::vector<uint32_t>& sizes);
  void Fill(uint32_t hub, const HubTree& tree, const Preorder& order, Array<size_t>& ends);

  std::optional<SearchGraph> graph_;
  uint32_t most_steps_ = 1;
  unsigned node_bits_ = 0;
  bool cached_ = true;
  Array<Label> labels_;  // By node, and then the second exits.
  PackedArray hubs_;
  PackedArray steps_;
  PackedArray parents_;  // By entry: a place in its hub's tree.
  Array<Tree> trees_;    // By rank.
  PackedArray inner_;    // Single bits: of a node, and then of its parent's place.
};

}  // namespace hops::word
