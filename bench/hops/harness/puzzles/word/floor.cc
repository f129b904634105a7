#include "hops/harness/puzzles/word/floor.h"

#include <algorithm>
#include <memory>

#include "hops/word/tuned/graph.h"

namespace hops::harness {
namespace {

uint64_t ArcsRead(const Workload<Word>& workload, const Limits& limits) {
  const auto index = FindStrategy<Word>("tuned").prepare(workload.input, limits);
  const auto searcher = index->NewSearcher();
  Path<Word> path;
  uint64_t arcs = 0;
  for (const Query<Word>& query : workload.queries) {
    arcs += searcher->Solve(query, {.max_moves = workload.max_moves}, path).counters.generated;
  }
  return arcs;
}

uint64_t CountMarked(const uint32_t* targets, size_t count, const uint8_t* marks) {
  uint64_t marked = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < count; ++i) marked += marks[targets[i]];
  return marked;
}

}  // namespace

Job StreamArcs(const Workload<Word>& workload, const Limits& limits) {
  struct Stream {
    Stream(const Dictionary& dictionary, Meter meter)
        : graph(dictionary, meter), marks(graph.nodes(), 1) {}
    word::Graph graph;
    internal::Array<uint8_t> marks;
    uint64_t marked = 0;
  };
  const uint64_t arcs = ArcsRead(workload, limits);
  const auto stream = std::make_shared<Stream>(workload.input, Meter(limits));
  return {[stream, arcs](Meter& meter) {
            stream->marked = 0;
            for (uint64_t left = arcs; left > 0;) {
              const size_t count = std::min<uint64_t>(left, stream->graph.arcs());
              stream->marked += CountMarked(stream->graph.targets(), count, stream->marks.data());
              left -= count;
            }
            meter.Generate(arcs);
          },
          [stream, arcs] {
            if (stream->marked != arcs) throw WrongAnswer("not every arc was probed");
          },
          workload.queries.size()};
}

}  // namespace hops::harness
