// Internal. The list of the puzzles that hops ships, which `bench` and `hops` go through.
#pragma once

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

}  // namespace hops::harness
