// NetworKit's search from both ends. It tells nothing of its work, so the counters stay 0 and the
// budget is charged only for the marks that each search clears.

#include <networkit/auxiliary/Parallelism.hpp>
#include <networkit/distance/BidirectionalBFS.hpp>

#include "peers/networkit_graph.h"
#include "peers/peers.h"

namespace hops::peers {
namespace {

// A BidirectionalBFS never empties its queues, so each query needs a new one. Handing on its
// predecessors spares it clearing eight bytes for every node.
struct Predecessors : NetworKit::STSP {
  static std::vector<NetworKit::node>& Of(STSP& search) { return search.*&Predecessors::pred; }
};

class Networkit {
 public:
  struct Graph {
    explicit Graph(const Arcs& arcs) : theirs(NetworkitGraph(arcs)) {}

    NetworKit::Graph theirs;
  };

  static size_t ForeignBytes(const Graph&) { return 0; }

  explicit Networkit(const Graph& graph)
      : graph_(graph.theirs), predecessors_(graph_.upperNodeIdBound()) {}

  Verdict Route(std::span<const uint32_t> sources, std::span<const uint32_t> targets, Meter& meter,
                std::vector<uint32_t>& route) {
    for (const uint32_t source : sources) {
      for (const uint32_t target : targets) {
        if (source == target) {
          route = {source};
          return Verdict::kFound;
        }
        meter.Spend(graph_.upperNodeIdBound() / 8);
        Shorten(source, target, route);
      }
    }
    return route.empty() ? Verdict::kUnreachable : Verdict::kFound;
  }

 private:
  // Takes the route between these two, if there is one and it is the shortest so far.
  void Shorten(uint32_t source, uint32_t target, std::vector<uint32_t>& route) {
    NetworKit::BidirectionalBFS search(graph_, source, target);
    Predecessors::Of(search).swap(predecessors_);
    search.run();
    Predecessors::Of(search).swap(predecessors_);
    const uint64_t to_beat = route.empty() ? graph_.upperNodeIdBound() : route.size() - 1;
    if (search.getDistance() >= static_cast<double>(to_beat)) return;
    route = {source};
    for (const NetworKit::node node : search.getPath())
      route.push_back(static_cast<uint32_t>(node));
    route.push_back(target);
  }

  const NetworKit::Graph& graph_;
  std::vector<NetworKit::node> predecessors_;
};

}  // namespace

void AddNetworkit(Suite& suite) {
  Aux::setNumberOfThreads(1);
  AddPeerFor<Word, Networkit>(suite, "networkit",
                              "NetworKit's search from both ends, on its own prepared graph");
}

}  // namespace hops::peers
