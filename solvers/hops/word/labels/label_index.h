// Internal. Hub labels: each node lists some hubs with its distance to them, such that any two
// nodes of a component share a hub on a shortest route between them.
//
// The route comes from the hub's own tree. Its inner nodes are stored together, in preorder, so a
// route crosses few cache lines, and those of the highest hubs stay warm.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "hops/word/labels/packed_array.h"
#include "hops/word/labels/preorder.h"
#include "hops/word/tuned/graph.h"

namespace hops::word {

class LabelIndex {
 public:
  LabelIndex(const Dictionary& dictionary, Meter& meter);

  const Lexicon& lexicon() const { return lexicon_; }
  uint32_t nodes() const { return static_cast<uint32_t>(firsts_.size() - 1); }

  // A range of entries, by rank. The first hub is the same throughout a component.
  struct Label {
    size_t first;
    size_t end;
  };
  Label label(uint32_t node) const { return {firsts_[node], firsts_[node + 1]}; }

  // By entry: a hub's rank, and the distance to it.
  const PackedArray& hubs() const { return hubs_; }
  const PackedArray& steps() const { return steps_; }
  uint32_t most_steps() const { return most_steps_; }

  // The first quarter of a label holds the hubs of most routes, so its parents are fetched too.
  [[gnu::always_inline]] void Prefetch(Label label) const {
    hubs_.Prefetch(label.first, label.end);
    steps_.Prefetch(label.first, label.end);
    parents_.Prefetch(label.first, label.first + (label.end - label.first) / 4);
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
        : index_(index), tree_(index.trees_[index.hubs_[entry]]), place_(index.parents_[entry]) {}

    uint32_t Step() {
      const unsigned bits = index_.node_bits_ + tree_.place_bits;
      const uint64_t inner = index_.inner_.Joined(tree_.first + place_ * bits, bits);
      place_ = inner >> index_.node_bits_;
      return static_cast<uint32_t>(inner & ((uint64_t{1} << index_.node_bits_) - 1));
    }

   private:
    const LabelIndex& index_;
    Tree tree_;
    size_t place_;
  };

 private:
  void Allot(const std::vector<HubTree>& trees, Preorder& order);
  void Fill(uint32_t hub, const HubTree& tree, const Preorder& order);

  Lexicon lexicon_;
  uint32_t most_steps_ = 1;
  unsigned node_bits_ = 0;
  Array<size_t> firsts_;  // By node.
  PackedArray hubs_;
  PackedArray steps_;
  PackedArray parents_;  // By entry: a place in its hub's tree.
  Array<Tree> trees_;    // By rank.
  PackedArray inner_;    // Single bits: of a node, and then of its parent's place.
};

}  // namespace hops::word
