#include "hops/word/tuned/renumber.h"

#include <algorithm>
#include <utility>

#include "hops/word/tuned/level.h"

namespace hops::word {
namespace {

// Numbers the dead ends in the order of their words, and gives the rest kNoWord.
void NumberDeadEnds(const Graph& graph, Renumbered& copy) {
  uint32_t first = graph.words();
  for (uint32_t word = graph.words(); word-- > 0;) {
    const uint32_t dead_end = graph.IsDeadEnd(word) ? 1 : 0;
    first -= dead_end;
    copy.nodes[word] = first | (dead_end - 1);
  }
  copy.first_dead_end = first;
}

// Queues the batch's new words, whose nodes are their places in the queue, and turns the batch
// into nodes. In flat loops, as in level.h; `old` is scratch space.
void NumberBatch(Forest& forest, size_t arcs, uint32_t* nodes, uint32_t* old) {
  constexpr uint32_t kSeen = kNoWord - 1;
  uint32_t* const batch = forest.batch_targets.data();
  uint32_t* const queue = forest.queue.data();
  for (size_t i = 0; i < arcs; ++i) __builtin_prefetch(&nodes[batch[i]]);
  for (size_t i = 0; i < arcs; ++i) {
    const uint32_t word = batch[i];
    old[i] = std::exchange(nodes[word], std::min(nodes[word], kSeen));
  }
  uint32_t size = forest.size;
  for (size_t i = 0; i < arcs; ++i) {
    queue[size] = batch[i];
    size += old[i] == kNoWord ? 1 : 0;
  }
  for (uint32_t node = std::exchange(forest.size, size); node < size; ++node)
    nodes[queue[node]] = node;
  for (size_t i = 0; i < arcs; ++i) batch[i] = nodes[batch[i]];
}

// Appends the batch's rows, less the dead ends. Each has an arc, as its word is in two buckets.
void AppendBatch(const Forest& forest, size_t arcs, Renumbered& copy) {
  const uint32_t* const batch = forest.batch_targets.data();
  const uint32_t* const parents = forest.batch_parents.data();
  uint32_t* const offsets = copy.rows.offsets.data();
  uint32_t* const targets = copy.rows.targets.data();
  const uint32_t first_dead_end = copy.first_dead_end;
  size_t end = offsets[parents[0]];
  for (size_t i = 0; i < arcs; ++i) {
    const uint32_t node = targets[end] = batch[i];
    end += node < first_dead_end ? 1 : 0;
    offsets[size_t{parents[i]} + 1] = static_cast<uint32_t>(end);
  }
}

void AddThroughWords(const Graph& graph, Renumbered& copy) {
  Forest forest(graph.rows());
  std::fill(forest.queue.begin(), forest.queue.end(), 0);
  Array<uint32_t> scratch(forest.batch_targets.size());
  for (uint32_t root = 0; root < graph.words(); ++root) {
    if (copy.nodes[root] != kNoWord) continue;
    const uint32_t leader = copy.nodes[root] = forest.size++;
    forest.queue[leader] = root;
    for (size_t head = leader; head < forest.size;) {
      const size_t arcs = GatherBatch(graph.rows(), forest, head);
      NumberBatch(forest, arcs, copy.nodes.data(), scratch.data());
      AppendBatch(forest, arcs, copy);
    }
    std::fill(copy.leaders.begin() + leader, copy.leaders.begin() + forest.size, leader);
  }
  copy.words = std::move(forest.queue);
}

void AddDeadEnds(const Graph& graph, Renumbered& copy) {
  for (uint32_t word = 0, node = copy.first_dead_end; word < graph.words(); ++word) {
    copy.words[node] = word;
    node += graph.IsDeadEnd(word) ? 1 : 0;
  }
  uint32_t end = copy.rows.offsets[copy.first_dead_end];
  for (uint32_t node = copy.first_dead_end; node < graph.words(); ++node) {
    uint32_t lowest = node;
    for (const uint32_t word : graph.Neighbours(copy.words[node]))
      lowest = std::min(lowest, copy.rows.targets[end++] = copy.nodes[word]);
    copy.rows.offsets[node + 1] = end;
    copy.leaders[node] = lowest == node ? node : copy.leaders[lowest];
  }
  std::fill_n(&copy.rows.targets[end], Rows::kPadding, 0);
}

}  // namespace

Renumbered Renumber(const Graph& graph) {
  Renumbered copy;
  copy.rows.offsets.resize(graph.words() + 1);
  copy.rows.offsets[0] = 0;
  copy.rows.targets.resize(graph.arcs() + Rows::kPadding);
  copy.rows.max_degree = graph.max_degree();
  copy.nodes.resize(graph.words());
  copy.leaders.resize(graph.words());
  NumberDeadEnds(graph, copy);
  AddThroughWords(graph, copy);
  AddDeadEnds(graph, copy);
  return copy;
}

}  // namespace hops::word
