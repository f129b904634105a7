#include "hops/harness/standings/estimate.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <span>

#include "hops/harness/measure/laps.h"

namespace hops::harness {
namespace {

using Values = std::valarray<double>;

// These are standard deviations of logarithms, for errors that no repetition within a race shows.
// tools/calibration/race/calibrate_race.py checks them.
//
// Where a searcher's code and memory happen to lie moves its time for a whole race.
constexpr double kPlacementError = 0.007;
// An estimate's searches meet a level's states in another order than its population's, and find
// the caches otherwise than a stream of whole searches would.
constexpr double kEstimateError = 0.025;
// How much of an index of about the last cache's size stays in it, which differs between processes.
constexpr double kCacheError = 0.05;
constexpr int64_t kLeastCacheBytes = 4 << 20;
constexpr int64_t kMostCacheBytes = 256 << 20;
// The cost of a state in a search of half the size, or of twice the size.
constexpr double kErrorADoubling = 0.02;
// One preparation, and the state of the heap and of the machine, which all of a race's preparations
// share.
constexpr double kPreparationError = 0.15;
constexpr double kHeapError = 0.1;

constexpr double kFewAllocations = 0.02;  // For each state.
constexpr double kNormal = 1.96;
constexpr size_t kEnoughTrials = 256;  // For a plain mean.

// Student's t for a two-sided 95% interval.
double StudentT(double freedom) {
  constexpr std::array kQuantiles = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306};
  const auto whole = static_cast<size_t>(std::max(1.0, std::round(freedom)));
  return whole <= kQuantiles.size() ? kQuantiles[whole - 1] : kNormal + 2.7 / freedom;
}

Interval Around(double value, double margin) {
  return {value, value * std::exp(-margin), value * std::exp(margin)};
}

double Last(const Values& values) { return values[values.size() - 1]; }

// The strata were chosen, not drawn, so what they differ in is no noise. This keeps the total, and
// leaves the jackknife only the spread within each, scaled up for the means that were taken out.
Values Stratified(const Values& blocks, size_t strata) {
  const size_t each = blocks.size() / strata;
  const auto count = static_cast<double>(blocks.size());
  const double scale = std::sqrt((count - 1) / (count - static_cast<double>(strata)));
  Values evened(blocks.size());
  for (size_t first = 0; first < blocks.size(); first += each) {
    const Values own = blocks[std::slice(first, each, 1)];
    evened[std::slice(first, each, 1)] =
        blocks.sum() / count + scale * (own - own.sum() / static_cast<double>(each));
  }
  return evened;
}

// The sum of `value` over each block's samples.
Values ByBlock(const Record& record, std::span<const Sample> samples, auto value) {
  Values sums(record.blocks);
  for (const Sample& sample : samples)
    sums[sample.block] += static_cast<double>(std::invoke(value, sample));
  return record.sizes > 1 ? Stratified(sums, record.sizes) : sums;
}

// As Mean::values. The floor keeps a logarithm finite where one block holds everything.
Values Total(const Values& blocks) {
  const double all = std::max(blocks.sum(), 1e-15);
  Values totals(all, blocks.size() + 1);
  for (size_t block = 0; block < blocks.size(); ++block)
    totals[block] = std::max(all - blocks[block], all * 1e-6);
  return totals;
}

double Squares(const Values& values) { return Values(values * values).sum(); }

// Kish's effective number of blocks with these weights.
double Worth(const Values& weights) { return std::pow(weights.sum(), 2) / Squares(weights); }

uint64_t Queries(const Sample& sample) { return sample.outcome.queries; }
uint64_t Stored(const Sample& sample) { return sample.outcome.counters.stored; }
double Preparing(const Sample& sample) { return sample.outcome.prepare_seconds; }
double Searching(const Sample& sample) { return sample.seconds - Preparing(sample); }

bool NeedsScaling(const Record& record, const EntrantRecord& entrant) {
  const size_t trials = entrant.samples.size();
  const size_t population = record.Population(entrant).size();
  if (population == 0 || MeanStates(entrant.samples) == 0) return false;
  if (entrant.picked) return true;
  if (!entrant.swept) return 2 * trials <= population;
  const auto has_far_more = [&](const EntrantRecord& other) { return other.dealt >= 2 * trials; };
  return trials < record.distinct &&
         (trials < kEnoughTrials || std::ranges::any_of(record.entrants, has_far_more));
}

// The spread of a few preparations is taken together with what is known of such spreads.
Interval MeanPreparation(const std::vector<double>& preparations) {
  if (preparations.empty() || preparations[0] == 0) return {};
  const Values seconds(preparations.data(), preparations.size());
  const auto count = static_cast<double>(seconds.size());
  const double mean = seconds.sum() / count;
  const double squares = Squares(seconds / mean - 1.0);
  const double variance = (squares + std::pow(kPreparationError, 2)) / count;
  // Those that follow each other share their luck, so many say little more than a few.
  return Around(mean,
                kNormal * std::sqrt(variance / std::min(count, 3.0) + std::pow(kHeapError, 2)));
}

}  // namespace

Interval Mean::interval() const {
  const auto count = static_cast<double>(values.size() - 1);
  Values logs = std::log(Values(values[std::slice(0, values.size() - 1, 1)]));
  logs -= logs.sum() / count;
  const double spread = std::sqrt(Squares(logs) * (1 - 1 / count));
  return Around(Last(values),
                std::hypot(StudentT(blocks - 1) * spread, kNormal * std::sqrt(variance)));
}

Interval Mean::Under(const Mean& other) const {
  if (&other == this) return {1, 1, 1};
  return Mean{other.values / values, std::min(blocks, other.blocks), variance + other.variance}
      .interval();
}

Interval Mean::Less(const Mean& other) const {
  Mean less = {values - other.values, std::min(blocks, other.blocks)};
  const double difference = Last(less.values);
  for (double& value : less.values) value = std::max(value, difference / 100);
  less.variance = variance * std::pow(Last(values) / difference, 2) +
                  other.variance * std::pow(Last(other.values) / difference, 2);
  return less.interval();
}

Estimate::Estimate(const Record& record, const EntrantRecord& entrant)
    : scaled(NeedsScaling(record, entrant)) {
  const auto own = [&](auto value) { return ByBlock(record, entrant.samples, value); };
  std::vector<Sample> timed = entrant.slices;
  std::ranges::remove_copy_if(entrant.samples, std::back_inserter(timed), &Sample::sliced);
  // Without scaling, every query has size 1.
  const Values sizes = scaled ? ByBlock(record, timed, &Sample::states) : own(Queries);
  const std::span<const Sample> population = scaled ? record.Population(entrant) : entrant.samples;
  Values mean_size(1.0, record.blocks + 1);
  const Values cost =
      Total(ByBlock(record, scaled ? timed : entrant.samples, Searching)) / Total(sizes);
  search.blocks = Worth(sizes) - static_cast<double>(record.sizes - 1);
  search.variance = std::pow(kPlacementError, 2);
  if (scaled) {
    mean_size = Total(ByBlock(record, population, &Sample::states)) /
                Total(ByBlock(record, population, Queries));
    const double doublings = std::log2(TypicalStates(population) / TypicalStates(entrant.samples));
    search.variance += std::pow(kErrorADoubling * doublings, 2) + std::pow(kEstimateError, 2);
    if (kLeastCacheBytes < entrant.index_bytes && entrant.index_bytes < kMostCacheBytes)
      search.variance += std::pow(kCacheError, 2);
  }
  search.values = cost * mean_size;

  query = search;
  const Values preparing = Total(own(Preparing));
  if (record.prepare_included && !entrant.entrant->is_solution) {
    query.values += preparing / Total(own(Queries));
    const Values trials = own([](const Sample&) { return 1; });
    prepare =
        Mean{preparing / Total(trials), Worth(trials), std::pow(kPlacementError, 2)}.interval();
  } else {
    prepare = MeanPreparation(entrant.preparations);
  }

  const auto a_query = [&](auto value) { return own(value).sum() / sizes.sum() * Last(mean_size); };
  expanded = a_query([](const Sample& sample) { return sample.outcome.counters.expanded; });
  generated = a_query([](const Sample& sample) { return sample.outcome.counters.generated; });
  allocations = own(&Sample::allocations).sum() / own(Queries).sum();
  // Only a few allocations are the doublings of arrays, which hardly grow with the search. More are
  // in proportion to the states that it stores.
  if (scaled && own(&Sample::allocations).sum() > kFewAllocations * own(Stored).sum() &&
      own(Stored).sum() > 0) {
    allocations *= own(Queries).sum() / own(Stored).sum() *
                   ByBlock(record, population, Stored).sum() /
                   ByBlock(record, population, Queries).sum();
  }

  std::vector<double> latencies;
  const double share = Last(query.values) - Last(search.values);
  for (const Sample& sample : population) {
    const auto queries = static_cast<double>(Queries(sample));
    latencies.push_back(scaled ? share + Last(cost) * sample.states() / queries
                               : sample.latency / queries);
  }
  const auto quantile = [&](double part) {
    const auto at = latencies.begin() - 1 +
                    static_cast<ptrdiff_t>(std::ceil(part * static_cast<double>(latencies.size())));
    std::ranges::nth_element(latencies, at);
    return *at;
  };
  median = quantile(0.5);
  p99 = quantile(0.99);
}

double LowerBound(const EntrantRecord& entrant) {
  double seconds = 0;
  for (const Sample& sample : entrant.samples)
    seconds += sample.seconds / static_cast<double>(Queries(sample));
  return seconds / static_cast<double>(std::max(entrant.dealt, kLeastTrials));
}

}  // namespace hops::harness
