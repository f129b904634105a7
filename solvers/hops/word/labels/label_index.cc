#include "hops/word/labels/label_index.h"

#include <algorithm>
#include <bit>
#include <cmath>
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
    const Ranking ranking = RankHubs(subgraph, meter);
    for (HubTree& tree : GrowHubTrees(subgraph, ranking.ranks, {ranking.hubs, 0}, meter)) {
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
  for (uint64_t hub = 0; hub < trees.size(); ++hub) {
    const HubTree tree = std::move(trees[hub]);
    meter.Spend(tree.size());
    order.Number(tree, /*leaves=*/false);
    for (const Branch& branch : tree) {
      const Preorder::Node& own = order[branch.node];
      const uint32_t parent = order[branch.parent].place;
      const size_t entry = firsts_[branch.node + 1]++;
      hubs_.Set(entry, hub);
      steps_.Set(entry, own.depth);
      parents_.Set(entry, parent);
      if (own.size > 0)
        inner_.Set(trees_[hub] + own.place, uint64_t{branch.node} << place_bits_ | parent);
    }
  }
}

// Leaves the start of each label where its end belongs: filling the label moves it there.
void LabelIndex::Allot(const std::vector<HubTree>& trees, Preorder& order) {
  firsts_.assign(trees.size() + 1, 0);
  trees_.reserve(trees.size());
  size_t inner = 0;
  for (const HubTree& tree : trees) {
    for (const Branch& branch : tree) ++firsts_[branch.node + 1];
    order.Number(tree, /*leaves=*/false);
    trees_.push_back(std::exchange(inner, inner + order[tree[0].node].size));
    most_steps_ = std::max(most_steps_, order[tree.back().node].depth);
    place_bits_ = std::max<unsigned>(place_bits_, std::bit_width(order[tree[0].node].size));
  }
  size_t entries = 0;
  for (size_t& first : firsts_) entries += std::exchange(first, entries);
  hubs_ = PackedArray(entries, std::bit_width(nodes()));
  steps_ = PackedArray(entries, std::bit_width(most_steps_));
  parents_ = PackedArray(entries, place_bits_);
  inner_ = PackedArray(inner, std::bit_width(nodes()) + place_bits_);
}

}  // namespace hops::word
