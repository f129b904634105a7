#include "hops/word/labels/ranking.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

#include "hops/word/labels/sample.h"

namespace hops::word {
namespace {

constexpr uint32_t kUnranked = UINT32_MAX;
// The trees that a sample gains in a round have about this many nodes for each of the graph's.
constexpr size_t kSampleSize = 16;
// A round ends when this share of the sample's routes is left.
constexpr double kStaleShare = 0.4;
// Once trees are smaller than this, the order matters little.
constexpr size_t kSmallTree = 200;

// A fixed shuffle. Taking a long ladder's words in order would make its labels quadratic.
uint32_t Scattered(uint32_t number) { return number * 0x9E3779B1U; }

class Ranking {
 public:
  Ranking(const Subgraph& subgraph, Meter& meter)
      : subgraph_(subgraph),
        meter_(meter),
        ranks_(subgraph.size(), kUnranked),
        left_(subgraph.size()),
        cover_(subgraph.size()) {
    std::iota(left_.begin(), left_.end(), 0);
  }

  std::vector<HubTree> Run() {
    std::vector<HubTree> sample;
    size_t entries = 0;  // Of the hubs so far, by estimate.
    for (size_t tree_size = left_.size(); tree_size >= kSmallTree && !left_.empty();) {
      const size_t count = std::min(left_.size(), kSampleSize * subgraph_.size() / tree_size);
      const uint64_t work = meter_.work();
      size_t size = 0;
      for (HubTree& tree : Draw(count)) size += sample.emplace_back(std::move(tree)).size();
      // Small trees may have been drawn by chance, so the next sample is not much larger.
      tree_size = std::max(size / count, tree_size / 4);
      const std::vector<uint32_t> chosen = ChooseHubs(subgraph_, sample, kStaleShare);
      Take(chosen);
      Trim(sample);
      // A cover pays once a tree's node costs more to find than a label does to read.
      entries += chosen.size() * tree_size;
      if (cover_.hubs() > 0 || (meter_.work() - work) / size > entries / subgraph_.size()) {
        const size_t first = GrowPending();
        cover_.Add(std::span(trees_).subspan(first));
      }
    }
    sample.clear();

    std::ranges::sort(left_, std::greater(), [&](uint32_t node) {
      return std::pair(subgraph_.Neighbours(node).size(), Scattered(node));
    });
    Take(left_);
    GrowPending();
    return std::move(trees_);
  }

 private:
  std::vector<HubTree> Draw(size_t count) {
    for (size_t i = 0; i < count; ++i) {
      std::swap(left_[i], left_[i + (uint64_t{Scattered(++draws_)} * (left_.size() - i) >> 32)]);
    }
    const Roots roots = {std::span(left_).first(count), static_cast<uint32_t>(hubs_.size())};
    return GrowHubTrees(subgraph_, ranks_, roots, cover_, meter_);
  }

  // Leaves the routes that pass no hub, which are still a fair part of the next sample.
  void Trim(std::vector<HubTree>& sample) const {
    std::vector<uint8_t> lost(subgraph_.size());
    for (HubTree& tree : sample) {
      lost[tree[0].node] = 0;
      size_t kept = 0;
      for (const Branch branch : tree) {
        tree[kept] = branch;
        lost[branch.node] = lost[branch.parent] | (ranks_[branch.node] != kUnranked ? 1 : 0);
        kept += 1 - lost[branch.node];
      }
      tree.resize(kept);
    }
    std::erase_if(sample, [](const HubTree& tree) { return tree.size() < 2; });
  }

  void Take(const std::vector<uint32_t>& hubs) {
    for (const uint32_t hub : hubs) {
      ranks_[hub] = static_cast<uint32_t>(hubs_.size());
      hubs_.push_back(hub);
    }
    std::erase_if(left_, [&](uint32_t node) { return ranks_[node] != kUnranked; });
  }

  // Grows the trees of the hubs that have none yet, and returns the first one's rank.
  size_t GrowPending() {
    const auto first = static_cast<uint32_t>(trees_.size());
    const Roots roots = {std::span(hubs_).subspan(first), first};
    std::ranges::move(GrowHubTrees(subgraph_, ranks_, roots, cover_, meter_),
                      std::back_inserter(trees_));
    return first;
  }

  const Subgraph& subgraph_;
  Meter& meter_;
  std::vector<uint32_t> hubs_;   // Highest rank first.
  std::vector<uint32_t> ranks_;  // By node.
  std::vector<uint32_t> left_;
  std::vector<HubTree> trees_;  // Of the first hubs.
  Cover cover_;
  uint32_t draws_ = 0;
};

}  // namespace

std::vector<HubTree> RankedTrees(const Subgraph& subgraph, Meter& meter) {
  return Ranking(subgraph, meter).Run();
}

}  // namespace hops::word
