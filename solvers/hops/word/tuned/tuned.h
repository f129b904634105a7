// `tuned`, our own: `bidirectional_csr` on words packed into integers and sorted (graph.h), with an
// inner loop that has no branch to guess (level.h).
//
// Some shortest ladder leaves the core (peeling.h) only on its climbs from the two ends. So a side
// needs the arcs that lead out of the core only while the other may not have finished its climb.
//
// In a large, dense graph, which is not renumbered, most ladders have at most one move more than
// the letters that differ, so a first pass looks for those alone. It drops a word whose depth, plus
// the letters in which it differs from the other end, exceeds that bound: each of them takes a
// move, so the word is on no such ladder. Every word of a shortest ladder within the bound survives
// at its true depth, so what the pass finds is shortest. If it finds nothing, a full search
// follows.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "hops/word/tuned/by_ids.h"
#include "hops/word/tuned/level.h"
#include "hops/word/tuned/search_graph.h"

namespace hops::word {

class TunedRouter {
 public:
  using Prepared = SearchGraph;
  static constexpr bool kDirectFirst = true;

  explicit TunedRouter(const SearchGraph& graph) : graph_(graph), forest_(graph.rows()) {}

  Verdict Route(const Ends& ends, Meter& meter, std::vector<uint32_t>& route);

 private:
  // With a bound, in moves, there is one source and one target, and kUnreachable means only that
  // no route is within it.
  Verdict Pass(const Ends& ends, std::optional<uint32_t> bound, Meter& meter,
               std::vector<uint32_t>& route);

  Side Start(int side, const std::vector<uint32_t>& words);

  const SearchGraph& graph_;
  Forest forest_;
  std::vector<uint32_t> roots_;
  std::array<uint32_t, 2> climbs_ = {};  // By side: the longest from a root.
};

inline Strategy<Word> Tuned() {
  return MakeStrategy<Word, ByIds<TunedRouter>>(
      "tuned", "bidirectional_csr", "packed, sorted words, searched in batches without branches");
}

}  // namespace hops::word
