// Internal. The word graph made ready for queries: its components are known and, where that pays,
// it is renumbered (renumber.h).
#pragma once

#include <cstdint>
#include <span>

#include "hops/word/tuned/graph.h"
#include "hops/word/tuned/renumber.h"

namespace hops::word {

class SearchGraph {
 public:
  enum class Renumbering { kWhereItPays, kNever };

  SearchGraph(const Dictionary& dictionary, Meter& meter,
              Renumbering renumbering = Renumbering::kWhereItPays)
      : SearchGraph(Graph(dictionary, meter), meter, renumbering) {}
  SearchGraph(Graph graph, Meter& meter, Renumbering renumbering);

  const Lexicon& lexicon() const { return lexicon_; }
  const Rows& rows() const { return graph_.rows; }
  uint32_t steps_a_move() const { return rows().nodes() == lexicon_.size() ? 1 : 2; }

  // If not, nodes and arcs are a Graph's.
  bool renumbered() const { return !graph_.nodes.empty(); }
  uint32_t NodeOf(uint32_t word) const { return renumbered() ? graph_.nodes[word] : word; }
  uint32_t WordOf(uint32_t node) const { return renumbered() ? graph_.words[node] : node; }
  // The arcs that rows() lacks. They lead into the climb from a root, which is at most this long.
  const Rows& descents() const { return graph_.descents; }
  uint32_t Climb(uint32_t node) const {
    return node < graph_.core ? 0 : graph_.climbs[node - graph_.core];
  }

  // Whether any of some words is in a component with any of some others.
  bool Joins(std::span<const uint32_t> some, std::span<const uint32_t> others) const;

 private:
  Lexicon lexicon_;
  Renumbered graph_;
};

}  // namespace hops::word
