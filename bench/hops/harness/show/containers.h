// Internal. The phase `sets` in words and as tables. Like leaderboard.h, it decides nothing.
#pragma once

#include <ostream>
#include <vector>

#include "hops/harness/show/leaderboard.h"

namespace hops::harness {

void PrintContainers(const Leaderboard& board, std::ostream& out);

// The legend, and then each dataset's answer.
void PrintContainerSummary(const std::vector<Leaderboard>& boards, std::ostream& out);

}  // namespace hops::harness
