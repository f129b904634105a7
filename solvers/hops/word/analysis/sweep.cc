#include "hops/word/analysis/sweep.h"

#include <algorithm>

#include "hops/word/tuned/counting_sort.h"

namespace hops::word {

void Sweep::Start(std::span<const uint32_t> roots) {
  for (uint32_t place = 0; place < forest_.size; ++place) steps_[forest_.queue[place]] = kUnreached;
  forest_.Clear();
  side_ = forest_.Start(0, roots);
  for (const uint32_t root : roots) steps_[root] = 0;
}

bool Sweep::Advance(Meter& meter) {
  GrowLevel(graph_.rows(), forest_, side_, meter);
  const uint32_t depth = side_.depth;
  for (const uint32_t node : std::span(&forest_.queue[side_.head], side_.frontier()))
    steps_[node] = depth;
  return side_.frontier() > 0;
}

void Sweep::Run(uint32_t root, Meter& meter) {
  Start({&root, 1});
  while (Advance(meter)) continue;
}

std::vector<uint32_t> Sweep::LongestRoute() const {
  uint32_t place = forest_.size - 1;
  while (forest_.queue[place] >= graph_.words()) --place;
  std::vector<uint32_t> route;
  forest_.Climb(place, route);
  std::erase_if(route, [&](uint32_t node) { return node >= graph_.words(); });
  return route;
}

Components::Components(const Graph& graph, Meter& meter) {
  std::vector<uint32_t> by_degree(graph.words());
  CountingSort(
      graph.words(), graph.max_degree() + 1, 1,
      [&](size_t word) { return graph.max_degree() - graph.Neighbours(word).size(); },
      [&](size_t word, uint32_t rank) { by_degree[rank] = word; });

  Forest forest(graph.rows());
  for (const uint32_t root : by_degree) {
    if (forest.Holds(root)) continue;
    const uint32_t first = forest.size;
    for (Side side = forest.Start(0, {&root, 1}); side.frontier() > 0;)
      GrowLevel(graph.rows(), forest, side, meter);
    const auto words = std::count_if(&forest.queue[first], &forest.queue[forest.size],
                                     [&](uint32_t node) { return node < graph.words(); });
    components_.push_back({first, forest.size - first, static_cast<uint32_t>(words)});
  }
  nodes_ = std::move(forest.queue);
  std::stable_sort(components_.begin(), components_.end(),
                   [](const Component& a, const Component& b) { return a.words > b.words; });
}

}  // namespace hops::word
