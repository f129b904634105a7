#include "hops/word/analysis/diameter.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <span>
#include <utility>

#include "hops/word/analysis/multi_source.h"
#include "hops/word/analysis/sweep.h"

namespace hops::word {
namespace {

// In a very regular graph the bounds rule out little. Rounds of sweeps go on only while they rule
// out words faster than searching from all of them in batches would.
constexpr size_t kPairsARound = 16;
constexpr size_t kSourcesASweepIsWorth = 32;
// About as many as would still be needed.
constexpr double kSweepsForPairs = 8;

class Search {
 public:
  Search(const Graph& graph, Meter& meter)
      : graph_(graph), meter_(meter), sweep_(graph), forest_(graph.rows()) {}

  void Consider(std::span<const uint32_t> component) {
    bounds_.clear();
    for (const uint32_t node : component) {
      if (node < graph_.words()) bounds_.push_back({node, 0, UINT32_MAX});
    }
    radius_ = UINT32_MAX;
    SweepFrom(bounds_.front().word);
    for (size_t before = bounds_.size();;) {
      for (size_t pair = 0; pair < kPairsARound; ++pair) {
        const Bounds& remote = MostRemote();
        if (!IsOpen(remote)) return;
        SweepFrom(remote.word);
        if (SettleByPairs()) return;
        if (const Bounds* central = MostCentral()) SweepFrom(central->word);
      }
      std::vector<uint32_t> open;
      for (const Bounds& bounds : bounds_) {
        if (IsOpen(bounds)) open.push_back(bounds.word);
      }
      if (before - open.size() < 2 * kPairsARound * kSourcesASweepIsWorth &&
          open.size() > kSourcesASweepIsWorth) {
        return SearchFromEach(component, open);
      }
      before = open.size();
    }
  }

  const std::vector<uint32_t>& route() const { return route_; }

 private:
  // On a word's eccentricity, in moves.
  struct Bounds {
    uint32_t word;
    uint32_t at_least;
    uint32_t at_most;
    uint32_t from_centre = 0;  // That is the root of least eccentricity so far.
  };

  // Whether the word might be farther from another than the ends of route_ are.
  bool IsOpen(const Bounds& bounds) const { return bounds.at_most >= route_.size(); }
  uint32_t Moves(uint32_t word) const { return sweep_.steps(word) >> (graph_.steps_a_move() - 1); }

  const Bounds& MostRemote() const {
    return *std::max_element(bounds_.begin(), bounds_.end(), [](const Bounds& a, const Bounds& b) {
      return a.at_most < b.at_most;
    });
  }

  // The likeliest centre that is not yet known exactly; best, one whose sweep could have ruled out
  // the last root, since that rules out the remote words around it too.
  const Bounds* MostCentral() const {
    const Bounds* best = nullptr;
    std::pair<bool, uint32_t> least = {true, UINT32_MAX};
    for (const Bounds& bounds : bounds_) {
      const std::pair rank(bounds.at_least + Moves(bounds.word) >= route_.size(), bounds.at_least);
      if (rank >= least || bounds.at_least == bounds.at_most) continue;
      least = rank;
      best = &bounds;
    }
    return best;
  }

  void SweepFrom(uint32_t word) {
    const uint64_t before = meter_.work();
    sweep_.Run(word, meter_);
    sweep_work_ = meter_.work() - before;
    std::vector<uint32_t> route = sweep_.LongestRoute();
    const auto eccentricity = static_cast<uint32_t>(route.size() - 1);
    if (route.size() > route_.size()) route_ = std::move(route);
    radius_ = std::min(radius_, eccentricity);
    for (Bounds& bounds : bounds_) {
      const uint32_t moves = Moves(bounds.word);
      bounds.at_least = std::max({bounds.at_least, moves, eccentricity - moves});
      bounds.at_most = std::min(bounds.at_most, eccentricity + moves);
      if (eccentricity == radius_) bounds.from_centre = moves;
    }
  }

  // Both ends of a longer route are open, and even their way through the centre is longer. Once
  // such pairs are few, to search between each costs less than more sweeps. Returns whether it did.
  bool SettleByPairs() {
    std::vector<Bounds> open;
    std::ranges::copy_if(bounds_, std::back_inserter(open),
                         [&](const Bounds& own) { return IsOpen(own); });
    if (open.size() < 2) return true;
    if (open.size() > std::max(kSourcesABatch, bounds_.size() / 8))
      return false;  // Spares the sort.
    std::ranges::stable_sort(open, std::greater(), &Bounds::from_centre);
    // A word's partners are among those before it, and come first.
    const auto partners = [&](auto word) {
      return std::span(open.begin(),
                       std::partition_point(open.begin(), word, [&](const Bounds& other) {
                         return word->from_centre + other.from_centre >= route_.size();
                       }));
    };
    double pairs = 0;
    for (auto word = open.begin(); word != open.end(); ++word)
      pairs += static_cast<double>(partners(word).size());
    const uint64_t before = meter_.work();
    MovesBetween(open.front().word, open.back().word);
    if (pairs * static_cast<double>(meter_.work() - before) >
        kSweepsForPairs * static_cast<double>(sweep_work_))
      return false;

    for (auto word = open.begin(); word != open.end(); ++word) {
      for (const Bounds& other : partners(word)) {
        if (MovesBetween(word->word, other.word) >= route_.size()) SweepFrom(word->word);
      }
    }
    return true;
  }

  // Of two different words in one component.
  uint32_t MovesBetween(uint32_t a, uint32_t b) {
    forest_.Clear();
    std::array<Side, 2> sides = {forest_.Start(0, {&a, 1}), forest_.Start(1, {&b, 1})};
    for (Bridge bridge; bridge.near == kNoWord;) {
      const int near = sides[1].frontier() < sides[0].frontier() ? 1 : 0;
      bridge = GrowLevel(graph_.rows(), forest_, sides[near], sides[1 - near], meter_);
    }
    return (sides[0].depth + sides[1].depth) / graph_.steps_a_move();
  }

  // The batches give the greatest eccentricity; sweeps through the deepest find whose it is.
  void SearchFromEach(std::span<const uint32_t> component, const std::vector<uint32_t>& sources) {
    const std::vector<PairsByMoves> batches =
        SearchFromAll(Subgraph(graph_, component), sources, meter_);
    const auto deepest = std::max_element(
        batches.begin(), batches.end(),
        [](const PairsByMoves& a, const PairsByMoves& b) { return a.size() < b.size(); });
    for (size_t i = (deepest - batches.begin()) * kSourcesABatch; route_.size() < deepest->size();
         ++i) {
      SweepFrom(sources[i]);
    }
  }

  const Graph& graph_;
  Meter& meter_;
  Sweep sweep_;
  uint64_t sweep_work_ = 0;
  Forest forest_;
  uint32_t radius_ = 0;  // The centre's eccentricity.
  std::vector<Bounds> bounds_;
  std::vector<uint32_t> route_;
};

}  // namespace

std::vector<uint32_t> HardestRoute(const Graph& graph, Meter& meter) {
  const Components components(graph, meter);
  Search search(graph, meter);
  // A component of no more words than the route has cannot hold a longer one.
  for (size_t i = 0; i < components.size() && components.words(i) > search.route().size(); ++i) {
    search.Consider(components.nodes(i));
  }
  return search.route();
}

}  // namespace hops::word
