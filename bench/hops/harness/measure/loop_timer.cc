#include "hops/harness/measure/loop_timer.h"

#include <algorithm>

#include "hops/harness/measure/heap.h"
#include "hops/harness/measure/results.h"

namespace hops::harness {
namespace {

// Freeing an index is not timed. Stopping the clock would swamp a tiny preparation, so indexes
// pile up to this much first.
constexpr int64_t kPileBytes = 256 << 10;

}  // namespace

void Figures::Report(const Fixture* fixture, benchmark::State& state) const {
  const auto report = [&](const char* name, auto value) {
    state.counters[name] = static_cast<double>(value);
  };
  report("expanded", counters.expanded);
  report("generated", counters.generated);
  report("stored", counters.stored);
  report("queries", queries);
  report("size", fixture != nullptr ? fixture->size() : 0);
  report("index_bytes", index_bytes);
  report("peak_bytes", peak_bytes);
  report("over_budget", over_budget);
}

LoopTimer::LoopTimer(const Group& group, const Row& row, const Fixture& fixture, Indexes& indexes)
    : row_(row),
      fixture_(fixture),
      indexes_(indexes),
      limits_{.max_work = group.dataset.budget, .threads = std::max(row.threads, 1U)} {
  if (row.kind == Row::Kind::kQuery) {
    built_ = indexes.Get(fixture, row.number, limits_);
    if (built_.index) job_ = fixture.Queries(built_.index);
    limits_.max_work = group.dataset.pass_budget;
  } else if (row.kind == Row::Kind::kExtra) {
    indexes.MakeRoom();
    Attempt([&] { job_ = fixture.ExtraJob(row.number, limits_); });
  }
}

Figures LoopTimer::Time(benchmark::State& state) {
  if (row_.kind == Row::Kind::kPrepare) {
    TimePreparation(state);
    return IndexFigures();
  }
  Figures figures = TimeJob(state);
  if (row_.kind == Row::Kind::kExtra) return figures;
  figures.queries = fixture_.queries();
  figures.index_bytes = built_.index_bytes;
  if (figures.over_budget) return figures;
  if (!peak_bytes_) {
    const HeapWatch watch;
    Meter meter(limits_);
    Attempt([&] { job_->run_heaviest(meter); });
    peak_bytes_ = built_.index_bytes + watch.peak();
  }
  figures.peak_bytes = *peak_bytes_;
  return figures;
}

Figures LoopTimer::IndexFigures() {
  const Built built = indexes_.Get(fixture_, row_.number, limits_);
  return {.index_bytes = built.index_bytes,
          .peak_bytes = built.peak_bytes,
          .over_budget = !built.index};
}

void LoopTimer::TimePreparation(benchmark::State& state) {
  const Built* built = indexes_.Find(row_.number);
  if (built == nullptr) indexes_.MakeRoom();
  const size_t pile_size =
      built == nullptr ? 1 : kPileBytes / std::clamp<int64_t>(built->peak_bytes, 1, kPileBytes);
  struct Prepared {
    std::unique_ptr<AnyIndex> index;
    std::unique_ptr<AnySearcher> searcher;
  };
  std::vector<Prepared> pile;
  pile.reserve(pile_size);
  for ([[maybe_unused]] auto iteration : state) {
    // The first index is weighed and kept, so that a slow preparation happens only once.
    if (built == nullptr) {
      built = &indexes_.Build(fixture_, row_.number, limits_);
      continue;
    }
    if (pile.size() == pile_size) {
      state.PauseTiming();
      pile.clear();
      state.ResumeTiming();
    }
    Prepared& next = pile.emplace_back();
    Attempt([&] {
      next.index = fixture_.Prepare(row_.number, limits_, nullptr);
      next.searcher = next.index->NewSearcher();
    });
  }
  pile.clear();
  MergeFreedBlocks();
}

Figures LoopTimer::TimeJob(benchmark::State& state) {
  if (!job_) {
    ReportTiming({}, state);  // All that is known of its time is a lower bound of zero.
    return {.over_budget = true};
  }
  Figures figures = {.queries = job_->queries};
  for ([[maybe_unused]] auto iteration : state) {
    Meter meter(limits_);
    figures.over_budget |= Attempt([&] { job_->run(meter); }).has_value();
    figures.counters = meter.counters();
    benchmark::ClobberMemory();
  }
  MergeFreedBlocks();
  job_->check();
  return figures;
}

}  // namespace hops::harness
