// `astar`: A* (Hart, Nilsson and Raphael, 1968) over the compact graph, guided by the number of
// letters that still differ. A move mends at most one, so the estimate is consistent.
#pragma once

#include <cstdint>
#include <vector>

#include "hops/word/tuned/by_ids.h"
#include "hops/word/tuned/search_graph.h"

namespace hops::word {

class AStarRouter {
 public:
  struct Prepared : SearchGraph {
    Prepared(const Dictionary& dictionary, Meter& meter)
        : SearchGraph(dictionary, meter, Renumbering::kNever) {}
  };

  explicit AStarRouter(const Prepared& graph) : graph_(graph), visits_(graph.rows().nodes()) {}

  Verdict Route(const Ends& ends, Meter& meter, std::vector<uint32_t>& route);

 private:
  struct Visit {
    uint32_t query = 0;  // The rest is stale unless this is query_.
    uint32_t moves = 0;
    uint32_t parent = kNoWord;
  };

  struct Open {
    uint32_t word;
    uint32_t moves;
  };

  void Reach(uint32_t word, uint32_t moves, uint32_t parent, const Ends& ends, Meter& meter);

  const SearchGraph& graph_;
  std::vector<Visit> visits_;
  // A stack for each moves + estimate: these are small numbers, and last in, first out prefers
  // the deepest of equals.
  std::vector<std::vector<Open>> open_;
  uint32_t query_ = 0;
};

inline Strategy<Word> AStar() {
  return MakeStrategy<Word, ByIds<AStarRouter>>(
      "astar", "tuned", "A* on the letters that still differ, in place of two frontiers");
}

}  // namespace hops::word
