#include "hops/harness/puzzles/word/batches.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "hops/harness/measure/answer_sheet.h"
#include "hops/support/parallel.h"

namespace hops::harness {
namespace {

constexpr size_t kBatchQueries = 2048;
constexpr size_t kQueriesATask = 16;

struct alignas(64) Worker {
  std::unique_ptr<Searcher<Word>> searcher;
  AnswerSheet<Word> sheet;
  Meter meter;
};

// A linear congruential generator, whose every step waits for the last.
constexpr uint64_t kMultiplier = 6364136223846793005;
constexpr int kDoublings = 18;
constexpr size_t kLoopTasks = 64;

uint64_t Step(uint64_t value) {
  for (uint64_t step = 0; step < uint64_t{1} << kDoublings; ++step) value = value * kMultiplier + 1;
  return value;
}

// The same as Step, by composing the step with itself.
uint64_t Leap(uint64_t value) {
  uint64_t times = kMultiplier;
  uint64_t plus = 1;
  for (int doubling = 0; doubling < kDoublings; ++doubling) {
    plus += plus * times;
    times *= times;
  }
  return value * times + plus;
}

}  // namespace

Job QueryBatch(const Workload<Word>& workload, const Limits& limits) {
  struct Batch {
    std::unique_ptr<Index<Word>> index;
    std::vector<Worker> workers;
  };
  const auto batch = std::make_shared<Batch>();
  batch->index = FindStrategy<Word>("tuned").prepare(workload.input, limits);
  for (unsigned i = 0; i < limits.threads; ++i) {
    batch->workers.push_back({batch->index->NewSearcher(), AnswerSheet<Word>(workload), Meter()});
  }
  const size_t distinct = workload.queries.size();
  const size_t queries = (kBatchQueries + distinct - 1) / distinct * distinct;
  return {[batch, distinct, queries](Meter& meter) {
            for (Worker& worker : batch->workers) worker.meter = Meter(meter.limits());
            const size_t tasks = (queries + kQueriesATask - 1) / kQueriesATask;
            internal::ParallelFor(meter.limits().threads, tasks, [&](size_t task, unsigned number) {
              Worker& worker = batch->workers[number];
              for (size_t i = task * kQueriesATask;
                   i < std::min(queries, (task + 1) * kQueriesATask); ++i) {
                worker.sheet.Solve(i % distinct, *worker.searcher, worker.meter);
              }
            });
            for (const Worker& worker : batch->workers)
              meter.Include(worker.meter.counters(), worker.meter.work());
          },
          [batch] {
            for (const Worker& worker : batch->workers) worker.sheet.Check();
          },
          queries};
}

Job ThreadedPreparation(const Workload<Word>& workload, const Limits&) {
  const auto index = std::make_shared<std::unique_ptr<Index<Word>>>();
  return {[&workload, index, tuned = FindStrategy<Word>("tuned")](Meter& meter) {
            index->reset();
            *index = tuned.prepare(workload.input, meter.limits());
          },
          [&workload, index] {
            if (!*index) return;
            AnswerSheet<Word> sheet(workload);
            const auto searcher = (*index)->NewSearcher();
            Meter meter;
            for (size_t i = 0; i < workload.queries.size(); ++i) sheet.Solve(i, *searcher, meter);
            sheet.Check();
          }};
}

Job ParallelLoop(const Workload<Word>&, const Limits&) {
  const auto values = std::make_shared<std::vector<uint64_t>>(kLoopTasks);
  return {[values](Meter& meter) {
            internal::ParallelFor(meter.limits().threads, kLoopTasks,
                                  [&](size_t task, unsigned) { (*values)[task] = Step(task); });
          },
          [values] {
            for (size_t task = 0; task < kLoopTasks; ++task) {
              if ((*values)[task] != Leap(task)) throw WrongAnswer("a task was not done");
            }
          }};
}

}  // namespace hops::harness
