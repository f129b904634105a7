// Puts a graph library behind the word and board interfaces. It gets the arcs from the quickest
// builder that we have, with the same numbering as `tuned`.
//
// A Library has a Graph, made from Arcs, and is itself made from that graph as one thread's
// scratch space. Its Route(sources, targets, meter, route) finds a shortest route between them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "hops/board.h"
#include "hops/harness/suite.h"
#include "hops/word/tuned/by_ids.h"
#include "hops/word/tuned/graph.h"

namespace hops::peers {

struct Arcs {
  uint32_t nodes = 0;
  bool symmetric = false;
  std::vector<std::pair<uint32_t, uint32_t>> list = {};  // In order of their tails.
};

inline Arcs ArcsOf(const word::Graph& graph, Meter& meter) {
  meter.Spend(graph.arcs() * Meter::kProbeWork / 2);
  Arcs arcs = {graph.nodes(), true};
  arcs.list.reserve(graph.arcs());
  for (uint32_t word = 0; word < graph.nodes(); ++word) {
    for (const uint32_t next : graph.Neighbours(word)) arcs.list.emplace_back(word, next);
  }
  return arcs;
}

inline Arcs ArcsOf(const Layout& layout, Meter& meter) {
  const uint64_t most = uint64_t{layout.squares()} * std::min(layout.die(), layout.squares());
  meter.Spend(most * Meter::kProbeWork);
  Arcs arcs = {layout.squares() + 1, false};
  arcs.list.reserve(most);
  for (uint32_t square = 1; square <= layout.squares(); ++square) {
    Board::Successors(layout, square, [&](uint32_t next) { arcs.list.emplace_back(square, next); });
  }
  return arcs;
}

template <class Library>
class WordRouter {
 public:
  class Prepared {
   public:
    Prepared(const Dictionary& dictionary, Meter& meter)
        : Prepared(word::Graph(dictionary, meter, word::Graph::Form::kAnArcAMove), meter) {}

    const typename Library::Graph& graph() const { return graph_; }
    const word::Lexicon& lexicon() const { return lexicon_; }
    size_t ForeignBytes() const { return Library::ForeignBytes(graph_); }

   private:
    Prepared(word::Graph ours, Meter& meter)
        : graph_(ArcsOf(ours, meter)), lexicon_(std::move(ours).TakeLexicon()) {}

    typename Library::Graph graph_;
    word::Lexicon lexicon_;
  };

  explicit WordRouter(const Prepared& prepared) : library_(prepared.graph()) {}

  Verdict Route(const word::Ends& ends, Meter& meter, std::vector<uint32_t>& route) {
    return library_.Route(ends.sources(), ends.targets(), meter, route);
  }

 private:
  Library library_;
};

template <class Library>
class BoardSearch {
 public:
  struct Prepared {
    Prepared(const Layout& layout, Meter& meter) : graph(ArcsOf(layout, meter)) {}
    size_t ForeignBytes() const { return Library::ForeignBytes(graph); }

    typename Library::Graph graph;
  };

  explicit BoardSearch(const Prepared& prepared) : library_(prepared.graph) {}

  Verdict Search(const Query<Board>& query, Meter& meter, Path<Board>& path) {
    return library_.Route({&query.start, 1}, {&query.goal, 1}, meter, path);
  }

 private:
  Library library_;
};

template <Puzzle P, class Library>
void AddPeerFor(Suite& suite, const std::string& name, const std::string& change) {
  using Algorithm = std::conditional_t<std::is_same_v<P, Word>, word::ByIds<WordRouter<Library>>,
                                       BoardSearch<Library>>;
  harness::EntrantFor<P> peer = MakeStrategy<P, Algorithm>(name, "plain", change);
  peer.traits.breadth_first = requires { requires Library::kBreadthFirst; };
  suite.kit_for<P>().Add(std::move(peer));
}

template <class Library>
void AddPeer(Suite& suite, const std::string& name, const std::string& change) {
  AddPeerFor<Word, Library>(suite, name, change);
  AddPeerFor<Board, Library>(suite, name, change);
}

}  // namespace hops::peers
