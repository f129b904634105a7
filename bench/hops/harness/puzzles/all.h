// Internal. The list of the puzzles that hops ships, which `bench` and `hops` go through.
#pragma once

#include <stdexcept>

#include "hops/check/solution.h"
#include "hops/harness/puzzles/board/kit.h"
#include "hops/harness/puzzles/rewrite/kit.h"
#include "hops/harness/puzzles/word/kit.h"

namespace hops::harness {

// Calls `visit` with the Kit of each.
void ForEachKit(auto visit) {
  visit(WordKit());
  visit(BoardKit());
  visit(RewriteKit());
}

// A judge's verdict on a solution, from the kit of the puzzle that it solves.
inline check::Report JudgeSolution(check::Solution& solution, uint64_t seed) {
  std::optional<check::Report> report;
  ForEachKit([&]<class P>(const Kit<P>& kit) {
    if (solution.puzzle() == P::kName && kit.problem) report = kit.problem->judge(solution, seed);
  });
  if (!report) throw std::invalid_argument("hops cannot check a solution of " + solution.puzzle());
  return *report;
}

}  // namespace hops::harness
