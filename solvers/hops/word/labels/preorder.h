// Internal. Numbers a tree's nodes in preorder, so that a subtree is a range. The largest child
// comes first, so that a walk to the root mostly steps to the place before.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "hops/word/labels/hub_trees.h"

namespace hops::word {

class Preorder {
 public:
  struct Node {
    uint32_t size;  // The numbered nodes of its subtree.
    uint32_t place;
    uint32_t depth;
    uint32_t next;     // The place of its next child but the largest.
    uint32_t largest;  // That child's size, until it has its place.
  };

  explicit Preorder(uint32_t nodes) : nodes_(nodes) {}

  // Without `leaves`, only the root and nodes with children count; the others have a size of 0.
  void Number(const HubTree& tree, bool leaves) {
    for (const Branch& branch : tree) nodes_[branch.node] = {leaves ? 1U : 0U, 0, 0, 0, 0};
    nodes_[tree[0].node].size = 1;
    for (size_t i = tree.size(); --i > 0;) {
      Node& parent = nodes_[tree[i].parent];
      parent.size += (parent.size == 0 ? 1 : 0) + nodes_[tree[i].node].size;
      parent.largest = std::max(parent.largest, nodes_[tree[i].node].size);
    }
    nodes_[tree[0].node].next = 1 + nodes_[tree[0].node].largest;
    for (size_t i = 1; i < tree.size(); ++i) {
      Node& own = nodes_[tree[i].node];
      Node& parent = nodes_[tree[i].parent];
      const uint32_t first = own.size == parent.largest ? UINT32_MAX : 0;  // A mask spares a guess.
      own.place = ((parent.place + 1) & first) | (parent.next & ~first);
      parent.next += own.size & ~first;
      parent.largest |= first;
      own.next = own.place + 1 + own.largest;
      own.depth = parent.depth + 1;
    }
  }

  const Node& operator[](uint32_t node) const { return nodes_[node]; }

 private:
  std::vector<Node> nodes_;
};

}  // namespace hops::word
