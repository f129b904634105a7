#include "hops/word/labels/label_index.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <new>
#include <utility>
#include <vector>

#include "hops/word/analysis/sweep.h"
#include "hops/word/labels/hub_trees.h"
#include "hops/word/labels/ranking.h"

namespace hops::word {
namespace {

// Labels of real lists have about as many entries as the root of their component's size, and each
// costs this much work or more.
constexpr double kLeastWorkAnEntry = 64;

// Each component's trees in turn, by rank, in the graph's own numbers.
std::vector<HubTree> GrowAllTrees(const Graph& graph, Meter& meter) {
  const Components components(graph, meter);
  double entries = 0;
  for (size_t i = 0; i < components.size(); ++i)
    entries += std::pow(components.nodes(i).size(), 1.5);
  // A hopeless budget stops at once.
  const auto work = static_cast<uint64_t>(entries * kLeastWorkAnEntry);
  if (work > meter.limits().max_work) meter.Spend(work);

  std::vector<HubTree> all;
  all.reserve(graph.nodes());
  for (size_t i = 0; i < components.size(); ++i) {
    const Subgraph subgraph(graph, components.nodes(i));
    for (HubTree& tree : RankedTrees(subgraph, meter)) {
      for (Branch& branch : tree)
        branch = {subgraph.NodeOf(branch.node), subgraph.NodeOf(branch.parent)};
      all.push_back(std::move(tree));
    }
  }
  return all;
}

}  // namespace

LabelIndex::LabelIndex(const Dictionary& dictionary, Meter& meter) {
  Graph graph(dictionary, meter);
  std::vector<HubTree> trees = GrowAllTrees(graph, meter);
  Preorder order(graph.nodes());
  lexicon_ = graph.TakeLexicon();
  Allot(trees, order);
  for (uint32_t hub = 0; hub < trees.size(); ++hub) {
    const HubTree tree = std::move(trees[hub]);
    meter.Spend(tree.size());
    order.Number(tree, /*leaves=*/false);
    Fill(hub, tree, order);
  }
}

// Each node's label lies somewhere else, so its memory is asked for ahead.
void LabelIndex::Fill(uint32_t hub, const HubTree& tree, const Preorder& order) {
  constexpr size_t kAhead = 8;
  const unsigned bits = node_bits_ + trees_[hub].place_bits;
  for (size_t i = 0; i < tree.size(); ++i) {
    __builtin_prefetch(&firsts_[tree[std::min(i + 2 * kAhead, tree.size() - 1)].node + 1]);
    const size_t soon = firsts_[tree[std::min(i + kAhead, tree.size() - 1)].node + 1];
    hubs_.PrefetchToSet(soon);
    steps_.PrefetchToSet(soon);
    parents_.PrefetchToSet(soon);

    const Preorder::Node& own = order[tree[i].node];
    const uint64_t parent = order[tree[i].parent].place;
    const size_t entry = firsts_[tree[i].node + 1]++;
    hubs_.Set(entry, hub);
    steps_.Set(entry, own.depth);
    parents_.Set(entry, parent);
    if (own.size > 0)
      inner_.Set(trees_[hub].first + size_t{own.place} * bits, parent << node_bits_ | tree[i].node);
  }
}

// Leaves the start of each label where its end belongs: filling the label moves it there.
void LabelIndex::Allot(const std::vector<HubTree>& trees, Preorder& order) {
  firsts_.assign(trees.size() + 1, 0);
  trees_.reserve(trees.size());
  node_bits_ = std::bit_width(nodes());
  unsigned most_place_bits = 0;
  size_t inner = 0;
  for (const HubTree& tree : trees) {
    for (const Branch& branch : tree) ++firsts_[branch.node + 1];
    order.Number(tree, /*leaves=*/false);
    const size_t size = order[tree[0].node].size;
    const unsigned place_bits = std::bit_width(size);
    trees_.push_back({std::exchange(inner, inner + size * (node_bits_ + place_bits)), place_bits});
    most_steps_ = std::max(most_steps_, order[tree.back().node].depth);
    most_place_bits = std::max(most_place_bits, place_bits);
  }
  size_t entries = 0;
  for (size_t& first : firsts_) entries += std::exchange(first, entries);
  hubs_ = PackedArray(entries, node_bits_);
  steps_ = PackedArray(entries, std::bit_width(most_steps_));
  parents_ = PackedArray(entries, most_place_bits);
  if (node_bits_ + most_place_bits > PackedArray::kMostBits) throw std::bad_alloc();
  inner_ = PackedArray(inner, 1);
}

}  // namespace hops::word
