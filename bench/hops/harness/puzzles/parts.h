// Internal. What the standard puzzles' kits have in common.
#pragma once

#include <string>
#include <vector>

#include "hops/check/judge.h"
#include "hops/check/strategy.h"
#include "hops/datasets/read/bytes.h"
#include "hops/datasets/read/queries.h"
#include "hops/datasets/support/digest.h"
#include "hops/harness/kit.h"

namespace hops::harness {

template <Puzzle P>
JudgesProblem<P> JudgedOn(std::vector<Dataset<P>> datasets) {
  return {check::ProblemOf<P>, check::CheckStrategy, check::Judge<P>, std::move(datasets)};
}

// The largest of the random inputs that `hops check` tries, a new one for each trial.
template <Puzzle P>
Dataset<P> JudgesDataset(const char* name, uint64_t size, const char* about) {
  const auto instance = [](uint64_t seed) -> Workload<P> {
    datasets::Random random(seed);
    check::Case<P> drawn =
        check::ProblemOf<P>(check::Form::kProgram)->Large(random, check::kLargeSteps - 1);
    return {std::move(drawn.input), {drawn.query}, {}, drawn.max_moves};
  };
  return {.name = name,
          .load = [instance] { return instance(1); },
          .digest = [instance] { return datasets::DigestOf(instance(1)); },
          .size = size,
          .instance = instance,
          .about = about};
}

// Opens the file of --queries.
inline TextFile OpenQueries(const std::string& path, const FileOptions& options) {
  const std::string bytes = read::LoadBytes(path);
  return {read::NameOf(path), bytes, read::OptionsForQueries(bytes, options)};
}

}  // namespace hops::harness
