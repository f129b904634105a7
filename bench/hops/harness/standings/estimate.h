// Internal. What an entrant's samples say of its mean query, and the ratio of two entrants' means,
// with 95% intervals.
//
// The plain mean serves an entrant that finished many trials. One that took few gets a ratio
// estimate (Cochran, Sampling Techniques) of two factors:
//
//   time a query = (states a query, in its population) * (time a state, in its own trials)
//
// The population is the many searches of the same kind that the dataset or a quicker entrant has
// counted (see record.h), so the luck of the entrant's own few queries drops out.
//
// Intervals come from the jackknife: the estimate is computed again with each block left out in
// turn, and the spread of those values' logarithms gives its variance. Blocks differ both in their
// trials and in when they ran, so this covers the choice of work as well as the machine's noise.
#pragma once

#include <cstddef>
#include <valarray>
#include <vector>

#include "hops/harness/measure/record.h"

namespace hops::harness {

// All zero where there is no figure.
struct Interval {
  double value = 0;
  double low = 0;
  double high = 0;
};

struct Mean {
  Interval interval() const;
  // How many times as large as this one `other` is.
  Interval Under(const Mean& other) const;
  // By how much it exceeds `other`, which is smaller.
  Interval Less(const Mean& other) const;

  std::valarray<double> values;  // With each block left out, and last with none.
  double blocks = 0;             // How many equal blocks its samples are worth.
  double variance = 0;           // Of the logarithm: error that the jackknife does not show.
};

struct Estimate {
  // `entrant` is one of the record's, and has not retired.
  Estimate(const Record& record, const EntrantRecord& entrant);

  bool scaled = false;  // Whether it is a ratio estimate, and not the plain mean.
  // These are seconds. A query includes its share of the preparation where a trial does.
  Mean query;
  Mean search;
  Interval prepare;
  double median = 0;
  double p99 = 0;
  // For each query.
  double expanded = 0;
  double generated = 0;
  double allocations = 0;
};

// The least seconds a query for an entrant that ran out of budget. Trials that it never reached
// count as taking no time.
double LowerBound(const EntrantRecord& entrant);

}  // namespace hops::harness
