// Internal. Decides what a race means: ranks, ties, rivals, break-even points and advice. The
// console, the JSON and whatever reads that only display these decisions.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "hops/harness/measure/record.h"
#include "hops/harness/plan/plan.h"
#include "hops/harness/standings/estimate.h"

namespace hops::harness {

// One entrant's result, as the counters of its row. docs/bench.md explains each.
struct Standing {
  Standing();  // With every counter of a race at zero.

  // Sets the counter, and those of its interval's ends.
  void Put(const std::string& name, Interval interval, double unit = 1);

  std::map<std::string, double> counters;
  std::string failure;
};

// By the entrant's number.
using Standings = std::map<size_t, Standing>;

// One for each repetition. Times, counts and speed-ups are that repetition's. All else is decided
// once, from all their samples together, so that it is the same in every repetition.
std::vector<Standings> DecideStandings(const Group& group, const std::vector<Record>& repetitions);

// For each of the record's entrants, how many times wider than `margin` (0.1 for ±10%) the
// intervals are that depend on it. A close lead is wanted narrower still.
std::vector<double> ExcessWidths(const Group& group, const Record& record, double margin);

// The datasets of a family differ only in their size, or in the setting that a sweep varies.
std::string FamilyOf(const AnyDataset& dataset);

}  // namespace hops::harness
