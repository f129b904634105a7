// Internal. Keeps a strategy's answers to the fixed queries while the clock runs.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "hops/harness/measure/answer_checker.h"

namespace hops::harness {

template <Puzzle P>
class AnswerSheet {
 public:
  explicit AnswerSheet(const Workload<P>& workload)
      : workload_(workload), slots_(workload.queries.size()) {
    // A route of millions of moves would otherwise be timed on the page faults of its own memory.
    for (size_t i = 0; i < slots_.size(); ++i) {
      if (workload.answers[i])
        slots_[i].path.resize(*workload.answers[i] + 1, workload.queries[i].start);
    }
  }

  // Throws Stopped if the meter's budget runs out.
  void Solve(size_t query, Searcher<P>& searcher, Meter& meter) {
    Slot& slot = slots_[query];
    const Limits limits = {.max_moves = workload_.max_moves,
                           .max_work = meter.limits().max_work - meter.work()};
    const Result result = searcher.Solve(workload_.queries[query], limits, slot.path);
    // Only the last iteration's paths survive, so the others must at least agree with it.
    slot.wavered |= !GaveUp(slot.verdict) && !GaveUp(result.verdict) && result.moves != slot.moves;
    slot.verdict = result.verdict;
    slot.moves = result.moves;
    slot.stored = result.counters.stored;
    meter.Include(result.counters, result.work);
    if (GaveUp(slot.verdict)) throw Stopped(result.verdict);
  }

  // The query that stored most states.
  size_t Heaviest() const {
    return std::max_element(slots_.begin(), slots_.end(),
                            [](const Slot& a, const Slot& b) { return a.stored < b.stored; }) -
           slots_.begin();
  }

  // Throws WrongAnswer, with a right route from one of `entrants`.
  void Check(const std::vector<EntrantFor<P>>& entrants = {}) const {
    const AnswerChecker<P> checker(entrants);
    for (size_t i = 0; i < slots_.size(); ++i) {
      if (slots_[i].wavered) {
        checker.Fail(workload_, workload_.queries[i], workload_.answers[i],
                     "the answer changed from one iteration to the next");
      }
      checker.Check(workload_, workload_.queries[i], workload_.answers[i], slots_[i]);
    }
  }

 private:
  struct alignas(64) Slot : Reply<P> {  // Threads fill neighbouring slots.
    uint64_t stored = 0;
    bool wavered = false;
  };

  const Workload<P>& workload_;
  std::vector<Slot> slots_;
};

}  // namespace hops::harness
