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
// costs this much work or more. Only nodes of a higher degree are counted, as they are seldom in
// the fringe.
constexpr double kLeastWorkAnEntry = 64;
constexpr size_t kLowDegree = 5;
// About 20 MB, which a last cache may hold.
constexpr size_t kCachedEntries = 4'000'000;
constexpr size_t kNoLabel = SIZE_MAX;

// A hopeless budget stops at once.
void CheckBudget(const Graph& graph, const Components& components, Meter& meter) {
  double entries = 0;
  for (size_t i = 0; i < components.size(); ++i) {
    const auto kept = [&](uint32_t node) { return graph.Neighbours(node).size() > kLowDegree; };
    entries += std::pow(std::ranges::count_if(components.nodes(i), kept), 1.5);
  }
  const auto work = static_cast<uint64_t>(entries * kLeastWorkAnEntry);
  if (work > meter.limits().max_work) meter.Spend(work);
}

// Each component's trees in turn, by rank, in the graph's own numbers.
std::vector<HubTree> GrowAllTrees(const Graph& graph, const Components& components,
                                  const Fringe& fringe, Meter& meter) {
  std::vector<HubTree> all;
  for (size_t i = 0; i < components.size(); ++i) {
    const Subgraph subgraph(graph, components.nodes(i), fringe.needless);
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
  const Components components(graph, meter);
  CheckBudget(graph, components, meter);
  const Fringe fringe(graph, components, meter);
  std::vector<HubTree> trees = GrowAllTrees(graph, components, fringe, meter);
  Preorder order(graph.nodes());
  graph_.emplace(std::move(graph), meter, SearchGraph::Renumbering::kNever);
  Array<size_t> ends = Allot(trees, fringe, order);
  for (uint32_t hub = 0; hub < trees.size(); ++hub) {
    const HubTree tree = std::move(trees[hub]);
    meter.Spend(tree.size());
    order.Number(tree, /*leaves=*/false);
    Fill(hub, tree, order, ends);
  }
}

// Each node's label lies somewhere else, so its memory is asked for ahead.
void LabelIndex::Fill(uint32_t hub, const HubTree& tree, const Preorder& order,
                      Array<size_t>& ends) {
  constexpr size_t kAhead = 8;
  const unsigned bits = node_bits_ + trees_[hub].place_bits;
  for (size_t i = 0; i < tree.size(); ++i) {
    __builtin_prefetch(&ends[tree[std::min(i + 2 * kAhead, tree.size() - 1)].node]);
    if (const size_t soon = ends[tree[std::min(i + kAhead, tree.size() - 1)].node];
        soon != kNoLabel) {
      hubs_.PrefetchToSet(soon);
      steps_.PrefetchToSet(soon);
      parents_.PrefetchToSet(soon);
    }

    const Preorder::Node& own = order[tree[i].node];
    const uint64_t parent = order[tree[i].parent].place;
    if (own.size > 0)
      inner_.Set(trees_[hub].first + size_t{own.place} * bits, parent << node_bits_ | tree[i].node);
    if (ends[tree[i].node] == kNoLabel) continue;
    const size_t entry = ends[tree[i].node]++;
    hubs_.Set(entry, hub);
    steps_.Set(entry, own.depth);
    parents_.Set(entry, parent);
  }
}

// Returns where each node's label begins, or kNoLabel.
Array<size_t> LabelIndex::Allot(const std::vector<HubTree>& trees, const Fringe& fringe,
                                Preorder& order) {
  const size_t nodes = fringe.exits.size();
  std::vector<uint32_t> sizes(nodes);
  trees_.reserve(trees.size());
  node_bits_ = std::bit_width(nodes);
  unsigned most_place_bits = 0;
  size_t inner = 0;
  for (const HubTree& tree : trees) {
    for (const Branch& branch : tree) ++sizes[branch.node];
    order.Number(tree, /*leaves=*/false);
    const size_t size = order[tree[0].node].size;
    const unsigned place_bits = std::bit_width(size);
    trees_.push_back({std::exchange(inner, inner + size * (node_bits_ + place_bits)), place_bits});
    most_steps_ = std::max(most_steps_, order[tree.back().node].depth);
    most_place_bits = std::max(most_place_bits, place_bits);
  }
  size_t entries = 0;
  Array<size_t> firsts(nodes);
  for (uint32_t node = 0; node < nodes; ++node)
    firsts[node] = fringe.Holds(node) ? kNoLabel : std::exchange(entries, entries + sizes[node]);
  hubs_ = PackedArray(entries, std::bit_width(trees.size()));
  steps_ = PackedArray(entries, std::bit_width(most_steps_));
  parents_ = PackedArray(entries, most_place_bits);
  if (node_bits_ + most_place_bits > PackedArray::kMostBits) throw std::bad_alloc();
  inner_ = PackedArray(inner, 1);
  cached_ = entries <= kCachedEntries;
  KeepExits(fringe, firsts, sizes);
  return firsts;
}

void LabelIndex::KeepExits(const Fringe& fringe, const Array<size_t>& firsts,
                           const std::vector<uint32_t>& sizes) {
  const auto kept = [&](const Exit& exit) {
    // Labels that needed more would not fit any memory.
    if (firsts[exit.portal] >> 40 != 0 || sizes[exit.portal] >> 16 != 0) throw std::bad_alloc();
    return Label{firsts[exit.portal], exit.needed ? sizes[exit.portal] : 0, exit.steps, exit.next,
                 0};
  };
  const auto has_second = [](const auto& exits) { return exits[1].portal != kNoWord; };
  labels_.reserve(fringe.exits.size() + std::ranges::count_if(fringe.exits, has_second));
  for (const auto& exits : fringe.exits) labels_.push_back(kept(exits[0]));
  for (size_t node = 0; node < fringe.exits.size(); ++node) {
    if (!has_second(fringe.exits[node])) continue;
    labels_[node].second = static_cast<uint32_t>(labels_.size());
    labels_.push_back(kept(fringe.exits[node][1]));
  }
}

}  // namespace hops::word
