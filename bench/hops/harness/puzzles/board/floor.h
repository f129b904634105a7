// Internal. The least that the hardware could take for a game: reading the board once.
#pragma once

#include "hops/board.h"
#include "hops/harness/job.h"

namespace hops::harness {

Job ReadBoardOnce(const Workload<Board>& workload, const Limits& limits);

}  // namespace hops::harness
