// Internal. Work that is spread over Limits::threads.
#pragma once

#include "hops/harness/job.h"
#include "hops/word.h"

namespace hops::harness {

// `tuned` answers the queries, repeated to a batch of some thousands, on one shared index.
Job QueryBatch(const Workload<Word>& workload, const Limits& limits);

// `tuned` builds its index.
Job ThreadedPreparation(const Workload<Word>& workload, const Limits& limits);

// Arithmetic that touches no memory: how well anything can scale on this machine.
Job ParallelLoop(const Workload<Word>& workload, const Limits& limits);

}  // namespace hops::harness
