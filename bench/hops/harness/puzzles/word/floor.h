// Internal. The least that the hardware could take for a search: just its memory traffic.
#pragma once

#include "hops/harness/job.h"
#include "hops/word.h"

namespace hops::harness {

// Streams as many arcs as `tuned` reads for the queries, and probes a mark for each.
Job StreamArcs(const Workload<Word>& workload, const Limits& limits);

}  // namespace hops::harness
