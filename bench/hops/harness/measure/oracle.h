// Internal. The naive oracle, for a dataset that brings no answers.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "hops/datasets/dataset.h"
#include "hops/datasets/naive.h"

namespace hops::harness {

template <class P>
concept HasOracle = requires(typename P::Input input, typename P::State state,
                             typename P::State other, void (*visit)(const typename P::State&)) {
  P::Successors(input, state, visit);
  state < other;
};

// From the workload's own source if it has one, else from the oracle.
template <Puzzle P>
Answer RightAnswer(const Workload<P>& workload, const Query<P>& query, uint64_t budget) {
  if (workload.fresh.answer) {
    const Answer answer = workload.fresh.answer(workload.input, query);
    return answer <= workload.max_moves ? answer : std::nullopt;
  }
  if constexpr (HasOracle<P>) {
    Path<P> path;
    const Limits limits = {.max_moves = workload.max_moves, .max_work = budget};
    if (Attempt([&] { path = datasets::NaiveRoute(workload.input, query, limits); })) {
      throw std::runtime_error("cannot check the answers: the naive oracle spent its budget of " +
                               std::to_string(budget) +
                               "; give the dataset its answers, or raise --budget");
    }
    return path.empty() ? Answer() : Answer(path.size() - 1);
  } else {
    throw std::invalid_argument(
        "a dataset needs answers, unless its puzzle has Successors and ordered states");
  }
}

// Throws std::invalid_argument unless there are queries, and then an answer for each.
template <Puzzle P>
Workload<P> WithAnswers(Workload<P> workload, uint64_t budget) {
  if (workload.answers.empty()) {
    for (const Query<P>& query : workload.queries) {
      workload.answers.push_back(RightAnswer(workload, query, budget));
    }
  }
  if (workload.queries.empty() || workload.answers.size() != workload.queries.size()) {
    throw std::invalid_argument("a dataset needs queries, and an answer for each or for none");
  }
  return workload;
}

}  // namespace hops::harness
