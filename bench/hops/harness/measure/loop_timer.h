// Internal. Times a row of any phase but `race`, in Google Benchmark's own loop.
#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <optional>

#include "hops/harness/measure/indexes.h"
#include "hops/harness/plan/plan.h"

namespace hops::harness {

// What every row reports beside its time.
struct Figures {
  // `fixture` is null if the dataset did not load.
  void Report(const Fixture* fixture, benchmark::State& state) const;

  Counters counters = {};
  size_t queries = 0;
  int64_t index_bytes = 0;
  int64_t peak_bytes = 0;
  bool over_budget = false;
};

// The library calls a row several times, to choose the number of iterations, so this keeps whatever
// is not timed from one call to the next.
class LoopTimer {
 public:
  LoopTimer(const Group& group, const Row& row, const Fixture& fixture, Indexes& indexes);

  Figures Time(benchmark::State& state);
  // Those of a `prepare` row, without timing it.
  Figures IndexFigures();

 private:
  void TimePreparation(benchmark::State& state);
  Figures TimeJob(benchmark::State& state);

  const Row& row_;
  const Fixture& fixture_;
  Indexes& indexes_;
  Limits limits_;           // Of one iteration.
  std::optional<Job> job_;  // Empty for a `prepare` row, or if making it ran out of budget.
  Built built_;             // For a `query` row.
  std::optional<int64_t> peak_bytes_;
};

}  // namespace hops::harness
