// `tuned`, our own: `bidirectional_csr` on words packed into integers and sorted (graph.h), less
// the dead ends (renumber.h), with an inner loop that has no branch to guess (level.h).
//
// In a large, dense graph, which is not renumbered, most ladders have at most one move more than
// the letters that differ, so a first pass looks for those alone. It drops a word whose depth, plus
// the letters in which it differs from the other end, exceeds that bound: each of them takes a
// move, so the word is on no such ladder. Every word of a shortest ladder within the bound survives
// at its true depth, so what the pass finds is shortest. If it finds nothing, a full search
// follows.
#pragma once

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

  explicit TunedRouter(const SearchGraph& graph) : graph_(graph), forest_(graph.rows()) {}

  Verdict Route(const Ends& ends, Meter& meter, std::vector<uint32_t>& route);

 private:
  // With a bound, in moves, there is one source and one target, and kUnreachable means only that
  // no route is within it.
  Verdict Pass(const Ends& ends, std::optional<uint32_t> bound, Meter& meter,
               std::vector<uint32_t>& route);

  Side Start(int side, const std::vector<uint32_t>& words);
  // A single move to a target that is a dead end, which growing the sources would miss.
  Bridge ToDeadEnd(const Side& sources, const Side& targets) const;

  const SearchGraph& graph_;
  Forest forest_;
  std::vector<uint32_t> roots_;
};

inline Strategy<Word> Tuned() {
  return MakeStrategy<Word, ByIds<TunedRouter>>(
      "tuned", "bidirectional_csr", "packed, sorted words, searched in batches without branches");
}

}  // namespace hops::word
