// Internal. Takes a plan's rows through measure/, standings/ and show/, under Google Benchmark.
#pragma once

namespace hops::harness {

struct FileBuild;
struct Options;
struct Plan;

// Returns 1 after a wrong answer, else 2 after a dataset that did not load, else 0.
int RunPlan(const Plan& plan, const Options& options, const FileBuild& caller);

}  // namespace hops::harness
