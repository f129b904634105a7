// Internal. What the console shows beside Google Benchmark's own table.
#pragma once

#include <ostream>

#include "hops/harness/measure/results.h"
#include "hops/harness/plan/plan.h"

namespace hops::harness {

// About how long the run will take, unless that is only moments.
void PrintForecast(const Plan& plan, const Options& options, std::ostream& out);

// One dataset's leaderboard or table.
void PrintGroup(const Group& group, const Results& results, std::ostream& out);

// The summary of all the races.
void PrintEnding(const Plan& plan, const Results& results, std::ostream& out);

}  // namespace hops::harness
