// NetworKit's pruned landmark labelling, the outside rival of `labels`. It knows only distances, so
// in a race it gives no route, which spares it work that every strategy does.

#include <cmath>
#include <networkit/distance/PrunedLandmarkLabeling.hpp>
#include <stdexcept>

#include "hops/word/analysis/sweep.h"
#include "peers/networkit_graph.h"
#include "peers/peers.h"

namespace hops::peers {
namespace {

// It cannot be stopped, so it is charged ahead: this much for each entry that labels usually have.
constexpr double kWorkAnEntry = 2'000;

template <bool kCharged>
class Distances {
 public:
  Distances(const Dictionary& dictionary, Meter& meter)
      : Distances(word::Graph(dictionary, meter, word::Graph::Form::kAnArcAMove), meter) {}

  const word::Lexicon& lexicon() const { return lexicon_; }
  const NetworKit::Graph& graph() const { return graph_; }

  // To the nearest target, or NetworKit::none.
  uint64_t From(uint64_t source, const word::Ends& ends) const {
    uint64_t least = NetworKit::none;
    for (const uint32_t target : ends.targets())
      least = std::min(least, labels_.query(source, target));
    return least;
  }

 private:
  Distances(word::Graph ours, Meter& meter)
      : graph_(NetworkitGraph(ArcsOf(ours, meter))), labels_(graph_) {
    const word::Components components(ours, meter);
    for (size_t i = 0; kCharged && i < components.size(); ++i)
      meter.Spend(static_cast<uint64_t>(kWorkAnEntry * std::pow(components.words(i), 1.5)));
    labels_.run();
    lexicon_ = ours.TakeLexicon();
  }

  NetworKit::Graph graph_;
  NetworKit::PrunedLandmarkLabeling labels_;
  word::Lexicon lexicon_;
};

template <bool kRoutes>
class NetworkitLabels {
 public:
  using Prepared = Distances<!kRoutes>;  // Routes are for checking, which should always finish.

  explicit NetworkitLabels(const Prepared& distances)
      : distances_(distances), ends_(distances.lexicon()) {}

  Verdict Search(const Query<Word>& query, Meter& meter, Path<Word>& path) {
    std::vector<uint32_t> route;
    uint64_t moves = 1;
    ends_.Pack(query);
    if (ends_.Locate(query)) {
      uint64_t least = NetworKit::none;
      for (const uint32_t source : ends_.sources()) {
        const uint64_t distance = distances_.From(source, ends_);
        if (kRoutes && distance < least) route = {source};
        least = std::min(least, distance);
      }
      if (least == NetworKit::none) return Verdict::kUnreachable;
      moves = least + ends_.extra_moves();
      for (; kRoutes && least > 0; --least) route.push_back(Nearer(route.back(), least));
    }
    if (moves > meter.limits().max_moves) return Verdict::kNoneWithinMoves;
    meter.ProveAtLeast(static_cast<uint32_t>(moves));
    if (kRoutes) ends_.Spell(query, route, path);
    return Verdict::kFound;
  }

 private:
  uint32_t Nearer(uint32_t word, uint64_t distance) const {
    for (const NetworKit::node next : distances_.graph().neighborRange(word)) {
      if (distances_.From(next, ends_) < distance) return static_cast<uint32_t>(next);
    }
    throw std::logic_error("NetworKit's distances contradict each other");
  }

  const Prepared& distances_;
  word::Ends ends_;
};

}  // namespace

void AddNetworkitLabels(Suite& suite) {
  harness::EntrantFor<Word> peer = MakeStrategy<Word, NetworkitLabels<false>>(
      "networkit_labels", "tuned", "NetworKit's labels, which give lengths but no routes");
  peer.race_only = peer.length_only = true;
  peer.prepare_with_routes = MakeStrategy<Word, NetworkitLabels<true>>("", "", "").prepare;
  suite.kit_for<Word>().Add(std::move(peer));
}

}  // namespace hops::peers
