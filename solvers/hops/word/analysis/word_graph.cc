#include "hops/word_graph.h"

#include <algorithm>

#include "hops/word/analysis/diameter.h"
#include "hops/word/analysis/ladders.h"
#include "hops/word/analysis/multi_source.h"
#include "hops/word/analysis/sweep.h"
#include "hops/word/tuned/graph.h"

namespace hops {

WordGraph::WordGraph(const Dictionary& dictionary, Meter& meter)
    : dictionary_(dictionary), graph_(std::make_unique<word::Graph>(dictionary, meter)) {}

WordGraph::~WordGraph() = default;

WordGraph::Shape WordGraph::Measure(Meter& meter) const {
  const word::Components components(*graph_, meter);
  Shape shape = {
      .words = graph_->words(), .edges = graph_->word_pairs(), .components = components.size()};
  for (size_t i = 0; i < components.size(); ++i) {
    shape.isolated += components.words(i) == 1 ? 1 : 0;
    shape.largest_component = std::max<uint64_t>(shape.largest_component, components.words(i));
  }
  return shape;
}

Path<Word> WordGraph::HardestLadder(Meter& meter) const {
  Path<Word> ladder;
  graph_->lexicon().AppendWords(word::HardestRoute(*graph_, meter), ladder);
  return ladder;
}

std::vector<uint64_t> WordGraph::Distances(Meter& meter) const {
  const word::Components components(*graph_, meter);
  std::vector<uint64_t> pairs = {0};
  std::vector<uint32_t> sources;
  for (size_t i = 0; i < components.size() && components.words(i) > 1; ++i) {
    sources.clear();
    for (const uint32_t node : components.nodes(i)) {
      if (node < graph_->words()) sources.push_back(node);
    }
    const word::Subgraph subgraph(*graph_, components.nodes(i));
    for (const auto& batch : word::SearchFromAll(subgraph, sources, meter)) {
      pairs.resize(std::max(pairs.size(), batch.size()));
      for (size_t moves = 0; moves < batch.size(); ++moves) pairs[moves] += batch[moves];
    }
  }
  for (uint64_t& count : pairs) count /= 2;  // Each was seen from both ends.
  return pairs;
}

std::string WordGraph::CountLadders(const Query<Word>& query, Meter& meter) const {
  Word::Validate(dictionary_, query);
  return word::Ladders(*graph_, query, meter).Count();
}

void WordGraph::ForEachLadder(const Query<Word>& query, Meter& meter,
                              const std::function<bool(const Path<Word>&)>& visit) const {
  Word::Validate(dictionary_, query);
  word::Ladders(*graph_, query, meter).ForEach(visit);
}

}  // namespace hops
