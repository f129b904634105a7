// Internal. An entrant's mean time for a query, and the ratio of two such means, with 95%
// intervals.
//
// The plain mean serves an entrant that finished many trials. One that took few, or whose searches
// were stopped, gets a ratio estimate (Cochran, Sampling Techniques):
//
//   mean time = (its time / its guide's Effort, on its own trials) * (the guide's mean Effort)
//
// The guide is an entrant whose work rises and falls with this one's time, and whose mean Effort is
// known from many more trials. Breadth-first search is its own guide, as the dataset supplies that
// mean. So is a search from both ends, whose mean comes from its model (see record.h). For any
// other, the guide is the quicker entrant that fits best, if one fits at all.
//
// Intervals come from the jackknife: the logarithm of the estimate is computed again with each
// block left out in turn, and the spread of those values gives its variance. Blocks differ both in
// their trials and in when they ran, so this covers the choice of work as well as the machine's
// noise.
#pragma once

#include <cstddef>
#include <vector>

#include "hops/harness/measure/record.h"

namespace hops::harness {

// All zero where there is no figure.
struct Interval {
  double value = 0;
  double low = 0;
  double high = 0;
};

class Estimate {
 public:
  // `entrant` is one of the record's, and has not retired.
  Estimate(const Record& record, const EntrantRecord& entrant);

  Interval Seconds() const;
  // How many times as fast as `other` it is.
  Interval SpeedUpOver(const Estimate& other) const;
  // The time that this share of the queries stay within.
  double Quantile(double share) const;
  // Whether it is a ratio estimate, and not the plain mean.
  bool scaled() const { return scaled_; }

 private:
  double log_mean_ = 0;
  std::vector<double> log_means_without_;  // By the block that is left out.
  size_t blocks_used_ = 0;
  double model_variance_ = 0;      // Of the logarithm: error that more blocks would not show.
  std::vector<double> latencies_;  // In ascending order.
  bool scaled_ = false;
};

// The least seconds a query for an entrant that ran out of budget. Trials that it never reached
// count as taking no time.
double LowerBound(const EntrantRecord& entrant);

}  // namespace hops::harness
