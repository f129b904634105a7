// Internal. What follows Google Benchmark's table: a ranking for each dataset, then the summary.
#pragma once

#include <ostream>

#include "hops/harness/measure/results.h"
#include "hops/harness/plan/plan.h"

namespace hops::harness {

void PrintResults(const Plan& plan, const Results& results, std::ostream& out);

}  // namespace hops::harness
