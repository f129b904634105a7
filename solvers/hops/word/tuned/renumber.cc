#include "hops/word/tuned/renumber.h"

#include <algorithm>
#include <utility>

#include "hops/word/tuned/level.h"
#include "hops/word/tuned/peeling.h"

namespace hops::word {
namespace {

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

// Appends the batch's rows. Each has an arc, as its word is no dead end.
void AppendBatch(const Forest& forest, size_t arcs, Renumbered& copy) {
  const uint32_t* const batch = forest.batch_targets.data();
  const uint8_t* const parents = forest.batch_parents.data();
  uint32_t* const offsets = &copy.rows.offsets[forest.batch_head];
  uint32_t* const targets = copy.rows.targets.data();
  uint32_t* const descent_offsets = &copy.descents.offsets[forest.batch_head];
  uint32_t* const descents = copy.descents.targets.data();
  const uint32_t core = copy.core;
  uint32_t end = offsets[0];
  uint32_t descents_end = descent_offsets[0];
  for (size_t i = 0; i < arcs; ++i) {
    const uint32_t node = targets[end] = descents[descents_end] = batch[i];
    offsets[size_t{parents[i]} + 1] = end += node < core ? 1 : 0;
    descent_offsets[size_t{parents[i]} + 1] = descents_end += node < core ? 0 : 1;
  }
}

void AddCore(const Graph& graph, Renumbered& copy) {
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

void AddPeeled(const Graph& graph, const Peeling& peeling, Renumbered& copy) {
  const uint32_t first_dead_end = graph.words() - peeling.dead_ends;
  uint32_t end = copy.rows.offsets[copy.core];
  for (uint32_t node = copy.core; node < graph.words(); ++node) {
    copy.words[node] = peeling.words[graph.words() - 1 - node];
    uint32_t lowest = node;
    uint32_t climb = 0;
    const uint32_t later = std::min(node, first_dead_end) - copy.core;  // So many went later.
    for (const uint32_t word : graph.Neighbours(copy.words[node])) {
      const uint32_t next = copy.rows.targets[end++] = copy.nodes[word];
      lowest = std::min(lowest, next);
      if (next - copy.core < later) climb = std::max(climb, copy.climbs[next - copy.core]);
    }
    copy.rows.offsets[node + 1] = end;
    copy.descents.offsets[node + 1] = copy.descents.offsets[copy.core];
    copy.leaders[node] = lowest == node ? node : copy.leaders[lowest];
    copy.climbs[node - copy.core] = climb + 1;
  }
}

// Leaves the arcs to be written.
Rows Room(const Graph& graph, size_t arcs) {
  Rows rows = {Array<uint32_t>(graph.words() + 1), Array<uint32_t>(arcs + Rows::kPadding),
               graph.max_degree()};
  rows.offsets[0] = 0;
  return rows;
}

}  // namespace

Renumbered Renumber(const Graph& graph, Meter& meter) {
  meter.Spend(graph.arcs());
  const Peeling peeling = Peel(graph, meter);
  Renumbered copy;
  copy.nodes.assign(graph.words(), kNoWord);
  copy.core = graph.words();
  size_t most_descents = 0;
  for (const uint32_t word : peeling.words) {
    copy.nodes[word] = --copy.core;
    most_descents += graph.Neighbours(word).size();
  }
  copy.rows = Room(graph, graph.arcs());
  copy.descents = Room(graph, most_descents);
  copy.leaders.resize(graph.words());
  copy.climbs.resize(peeling.words.size());
  AddCore(graph, copy);
  AddPeeled(graph, peeling, copy);
  for (Rows* rows : {&copy.rows, &copy.descents})
    std::fill_n(&rows->targets[rows->offsets.back()], Rows::kPadding, 0);
  return copy;
}

}  // namespace hops::word
