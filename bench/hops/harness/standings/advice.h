// Internal. What to take for how many queries.
//
// An entrant's total for n queries is prepare + n * search. The advice starts with the least total
// for one query. At each break-even point it passes to the entrant whose total first falls below,
// among those whose searches are proved faster. Where two totals cannot be told apart, it takes the
// faster searches.
#pragma once

#include <cstddef>
#include <vector>

#include "hops/harness/standings/estimate.h"

namespace hops::harness {

struct Cost {
  Interval prepare;
  const Mean* search;
};

// It holds until the next step begins.
struct Step {
  size_t cost;
  Interval from;  // The break-even point, in queries.
};

// `costs` is not empty.
std::vector<Step> Advise(const std::vector<Cost>& costs);

// The fewest queries for which an entrant with these lower bounds could beat the advice; 0 if none.
double MightWinFrom(double prepare, double search, const std::vector<Cost>& costs,
                    const std::vector<Step>& steps);

}  // namespace hops::harness
