#include "hops/word/labels/hub_trees.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "hops/word/labels/wide_search.h"
#include "hops/word/tuned/level.h"

namespace hops::word {
namespace {

// Keeps a budget from allowing many gigabytes of labels.
constexpr uint64_t kWorkABranch = 16;
// So many of a batch's searches run alone, to show which way is quicker for the rest.
constexpr size_t kScouts = 8;
// Costs, in entries of a label: of an arc, of a pruned node with all that it leads to, and of
// finding a label.
constexpr size_t kArcCost = 4;
constexpr size_t kPrunedCost = 10;
constexpr size_t kLabelCost = 30;

// One thread's scratch space.
class Grower {
 public:
  Grower(const Subgraph& subgraph, const std::vector<uint32_t>& ranks, const Cover& cover)
      : subgraph_(subgraph),
        ranks_(ranks),
        cover_(cover),
        forest_(subgraph.rows()),
        probe_(cover) {}

  void GrowBatch(Roots roots, HubTree* trees, Meter& meter) {
    Meter single;  // Only its work is handed on.
    uint64_t levels = 0;
    for (uint32_t i = 0; i < roots.nodes.size(); ++i) {
      const size_t left = roots.nodes.size() - i;
      if (i == kScouts &&
          single.work() / kScouts * left > levels * subgraph_.arcs() * kWideWorkAnArc) {
        GrowAtOnce(subgraph_, ranks_, {roots.nodes.last(left), roots.first_rank + i}, trees + i,
                   sets_, meter);
        break;
      }
      const uint64_t before = single.work();
      levels = std::max(levels, Grow(roots.nodes[i], roots.first_rank + i, single));
      meter.Spend(single.work() - before);
      trees[i].assign(tree_.begin(), tree_.end());
    }
    for (size_t i = 0; i < roots.nodes.size(); ++i) meter.Spend(trees[i].size() * kWorkABranch);
  }

 private:
  // Returns its levels. The pruned nodes of a level go first, so that a node is kept only if all
  // its shortest routes are. They lie before the kept ones in the queue.
  uint64_t Grow(uint32_t root, uint32_t rank, Meter& meter) {
    forest_.Clear();
    Side kept = forest_.Start(0, {&root, 1});
    Side pruned = forest_.Start(0, {});
    tree_.assign(1, {root, root});
    bool asks = false;
    while (kept.frontier() > 0) {
      GrowLevel(subgraph_.rows(), forest_, pruned, meter);
      GrowLevel(subgraph_.rows(), forest_, kept, meter);
      kept.head = pruned.end =
          MoveToFront(kept, [&](uint32_t node, size_t) { return ranks_[node] < rank; });
      if (!asks && cover_.hubs() > 0 &&
          pruned.frontier() * kPrunedCost > kept.frontier() * (cover_.mean_label() + kLabelCost)) {
        asks = true;
        probe_.Aim(root);
      }
      // Whatever lies behind a covered node is covered too, so it need not even be pruned.
      if (asks) DropCovered(kept, meter);
      if (asks && kept.frontier() > 0) {
        pruned.head = MoveToFront(
            pruned, [&](uint32_t node, size_t) { return ranks_[node] < cover_.hubs(); });
        DropCovered(pruned, meter);
      }
      size_t size = tree_.size();
      tree_.resize(size + kept.frontier());
      for (size_t place = kept.head; place < kept.end; ++place)
        tree_[size++] = {forest_.queue[place], forest_.queue[forest_.parents[place]]};
    }
    return kept.depth;
  }

  void DropCovered(Side& side, Meter& meter) {
    const std::span nodes(&forest_.queue[side.head], side.frontier());
    meter.Spend(probe_.Test(nodes, side.depth, covered_) / kArcCost);
    side.head = MoveToFront(side, [&](uint32_t, size_t i) { return covered_[i] != 0; });
  }

  // Puts first the level's nodes that are chosen(node, index), and returns where the others begin.
  uint32_t MoveToFront(const Side& side, auto chosen) {
    uint32_t* const queue = forest_.queue.data();
    uint32_t* const parents = forest_.parents.data();
    uint32_t front = side.head;
    for (uint32_t place = side.head; place < side.end; ++place) {
      if (!chosen(queue[place], place - side.head)) continue;
      std::swap(queue[place], queue[front]);
      std::swap(parents[place], parents[front++]);
    }
    return front;
  }

  const Subgraph& subgraph_;
  const std::vector<uint32_t>& ranks_;
  const Cover& cover_;
  Forest forest_;
  Cover::Probe probe_;
  std::vector<uint8_t> covered_;
  Array<Branch> tree_;
  Array<uint64_t> sets_;
};

}  // namespace

std::vector<HubTree> GrowHubTrees(const Subgraph& subgraph, const std::vector<uint32_t>& ranks,
                                  Roots roots, const Cover& cover, Meter& meter) {
  std::vector<HubTree> trees(roots.nodes.size());
  std::vector<std::optional<Grower>> growers(meter.limits().threads);
  ForEachBatch(trees.size(), meter, [&](size_t batch, unsigned worker, Meter& own) {
    const auto first = static_cast<uint32_t>(batch * kSourcesABatch);
    const auto nodes = roots.nodes.subspan(first, std::min(kSourcesABatch, trees.size() - first));
    if (!growers[worker]) growers[worker].emplace(subgraph, ranks, cover);
    growers[worker]->GrowBatch({nodes, roots.first_rank + first}, &trees[first], own);
  });
  return trees;
}

}  // namespace hops::word
