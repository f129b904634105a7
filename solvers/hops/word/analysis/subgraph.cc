#include "hops/word/analysis/subgraph.h"

#include <algorithm>
#include <mutex>

#include "hops/support/parallel.h"

namespace hops::word {

Subgraph::Subgraph(const Graph& graph, std::span<const uint32_t> component,
                   const std::vector<bool>& left_out)
    : numbers_(std::make_unique_for_overwrite<uint32_t[]>(graph.nodes())) {
  const auto kept = [&](uint32_t node) { return left_out.empty() || !left_out[node]; };
  std::vector<uint64_t> ranked;  // Whether it is a bucket, its degree and the node, in one number.
  size_t arcs = 0;
  for (const uint32_t node : component) {
    if (!kept(node)) continue;
    const uint64_t degree = std::ranges::count_if(graph.Neighbours(node), kept);
    ranked.push_back(uint64_t{node >= graph.words()} << 63 | degree << 32 | node);
    arcs += degree;
  }
  std::sort(ranked.begin(), ranked.end());
  nodes_.assign(ranked.begin(), ranked.end());
  for (uint32_t number = 0; number < size(); ++number) numbers_[nodes_[number]] = number;
  rows_.targets.reserve(arcs + Rows::kPadding);
  rows_.offsets.push_back(0);
  for (const uint32_t node : nodes_) {
    for (const uint32_t next : graph.Neighbours(node)) {
      if (kept(next)) rows_.targets.push_back(NumberOf(next));
    }
    rows_.offsets.push_back(rows_.targets.size());
    rows_.max_degree = std::max<uint32_t>(rows_.max_degree, graph.Neighbours(node).size());
    words_ += node < graph.words() ? 1 : 0;
  }
  rows_.targets.resize(arcs + Rows::kPadding, 0);
}

void ForEachBatch(size_t sources, Meter& meter,
                  const std::function<void(size_t, unsigned, Meter&)>& run) {
  const size_t batches = (sources + kSourcesABatch - 1) / kSourcesABatch;
  std::mutex mutex;
  internal::ParallelFor(meter.limits().threads, batches, [&](size_t task, unsigned worker) {
    Meter own({.cancel = meter.limits().cancel});
    run(batches - 1 - task, worker, own);
    const std::lock_guard lock(mutex);
    meter.Include(own.counters(), own.work());
  });
}

}  // namespace hops::word
