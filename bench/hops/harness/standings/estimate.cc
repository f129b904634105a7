#include "hops/harness/standings/estimate.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>

namespace hops::harness {
namespace {

// Where a searcher's memory happens to lie moves its time by about this much for a whole race.
constexpr double kPlacementError = 0.007;
// A unit of Effort early in a search, which is all that a stopped one shows, may cost this much
// more or less than the mean of a whole search.
constexpr double kStoppingError = 0.08;

// Student's t for a two-sided 95% interval, from one degree of freedom up.
double StudentT(size_t freedom) {
  constexpr std::array kQuantiles = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447,
                                     2.365,  2.306, 2.262, 2.228, 2.201};
  return kQuantiles[std::clamp<size_t>(freedom, 1, kQuantiles.size()) - 1];
}

Interval Jackknife(double log_value, const std::vector<double>& log_values_without,
                   size_t blocks_used, double model_variance) {
  const auto blocks = static_cast<double>(log_values_without.size());
  const double mean = std::reduce(log_values_without.begin(), log_values_without.end()) / blocks;
  double squares = 0;
  for (const double value : log_values_without) squares += (value - mean) * (value - mean);
  const double margin =
      std::hypot(StudentT(blocks_used - 1) * std::sqrt(squares * (1 - 1 / blocks)),
                 1.96 * std::sqrt(model_variance));
  return {std::exp(log_value), std::exp(log_value - margin), std::exp(log_value + margin)};
}

// A sum over trials that also knows each block's part of it.
class Total {
 public:
  explicit Total(size_t blocks) : blocks_(blocks) {}

  void Add(size_t trial, double value) {
    blocks_[trial % blocks_.size()] += value;
    all_ += value;
  }
  // The logarithm of the sum, with one block left out or with none. The floor keeps it finite
  // where that block holds everything.
  double LogWithout(std::optional<size_t> block) const {
    return std::log(std::max(all_ - (block ? blocks_[*block] : 0), all_ * 1e-6));
  }
  double all() const { return all_; }

 private:
  std::vector<double> blocks_;
  double all_ = 0;
};

double EffortOf(const Sample& sample) { return static_cast<double>(sample.outcome.effort()); }

double Queries(const Sample& sample) { return static_cast<double>(sample.outcome.queries); }

bool AllFinished(const EntrantRecord& entrant, size_t trials) {
  return std::all_of(entrant.samples.begin(),
                     entrant.samples.begin() + static_cast<ptrdiff_t>(trials),
                     [](const Sample& sample) { return sample.outcome.finished; });
}

double Seconds(const Sample& sample) { return sample.seconds; }

// How badly the entrant's costs fit the guide's `size` of the same trials: the sum of the squared
// errors when each cost is predicted in proportion to that size.
double Residual(const EntrantRecord& entrant, const EntrantRecord& guide,
                double (*size)(const Sample&)) {
  // Its count of work, if it keeps one, is a cost without the noise of a clock.
  const auto cost = EffortOf(entrant.samples[0]) > 0 ? EffortOf : Seconds;
  double costs = 0;
  double sizes = 0;
  for (size_t i = 0; i < entrant.samples.size(); ++i) {
    costs += cost(entrant.samples[i]);
    sizes += size(guide.samples[i]);
  }
  if (sizes == 0) return HUGE_VAL;
  double squares = 0;
  for (size_t i = 0; i < entrant.samples.size(); ++i) {
    squares += std::pow(cost(entrant.samples[i]) - costs / sizes * size(guide.samples[i]), 2);
  }
  return squares;
}

// Whether the dataset supplies its mean Effort.
bool KnowsMean(const Record& record, const EntrantRecord& entrant) {
  return entrant.breadth_first && !record.efforts.empty();
}

// The entrant whose Effort scales this one's time, or null if the plain mean is best.
const EntrantRecord* GuideFor(const Record& record, const EntrantRecord& entrant) {
  const size_t trials = entrant.samples.size();
  if (!AllFinished(entrant, trials)) return &entrant;
  if (!record.HasFew(entrant)) return nullptr;
  if (KnowsMean(record, entrant) || entrant.model) return &entrant;
  // Over few trials some entrant fits a little by chance, so a guide must fit five times as well as
  // taking all queries to be alike.
  double least = Residual(entrant, entrant, Queries) / 5;
  const EntrantRecord* best = nullptr;
  for (const EntrantRecord& other : record.entrants) {
    const size_t wanted = KnowsMean(record, other) ? trials : 2 * trials;
    if (other.retired() || other.samples.size() < wanted || !AllFinished(other, trials)) {
      continue;
    }
    // Of guides that fit within a factor of two, the one with most trials knows its mean best.
    const double residual = Residual(entrant, other, EffortOf);
    const bool longer = best != nullptr && other.samples.size() > best->samples.size();
    if (residual < (best == nullptr ? least : longer ? 2 * least : least / 2)) {
      best = &other;
      least = residual;
    }
  }
  return best;
}

}  // namespace

Estimate::Estimate(const Record& record, const EntrantRecord& entrant) {
  const EntrantRecord* const guide = GuideFor(record, entrant);
  scaled_ = guide != nullptr;

  // The mean is (seconds / sizes) * (all_sizes / all_queries): the first two sum over its own
  // trials, and the others over all that is known of the guide. Without a guide, each query has
  // size 1.
  Total seconds(record.blocks);
  Total sizes(record.blocks);
  Total all_sizes(record.blocks);
  Total all_queries(record.blocks);
  double stopped_seconds = 0;
  for (size_t i = 0; i < entrant.samples.size(); ++i) {
    const Sample& sample = entrant.samples[i];
    seconds.Add(i, sample.seconds);
    sizes.Add(i, scaled_ ? EffortOf(guide->samples[i]) : Queries(sample));
    if (!sample.outcome.finished) stopped_seconds += sample.seconds;
    if (!scaled_) latencies_.push_back(sample.latency / Queries(sample));
  }
  const auto add_to_population = [&](size_t trial, double size, double queries) {
    all_sizes.Add(trial, size);
    all_queries.Add(trial, queries);
    if (scaled_) latencies_.push_back(size / queries * seconds.all() / sizes.all());
  };
  if (!scaled_) {
    add_to_population(0, 1, 1);
  } else if (KnowsMean(record, *guide)) {
    for (size_t block = 0; block < record.blocks; ++block) {
      for (const uint64_t size : record.efforts[block]) {
        add_to_population(block, static_cast<double>(size), 1);
      }
    }
  } else {
    const EntrantRecord& model = guide->model ? record.entrants[*guide->model] : *guide;
    for (size_t i = 0; i < model.samples.size(); ++i) {
      add_to_population(i, EffortOf(model.samples[i]), Queries(model.samples[i]));
    }
  }
  std::sort(latencies_.begin(), latencies_.end());

  const auto log_mean = [&](std::optional<size_t> block) {
    return seconds.LogWithout(block) - sizes.LogWithout(block) + all_sizes.LogWithout(block) -
           all_queries.LogWithout(block);
  };
  log_mean_ = log_mean(std::nullopt);
  for (size_t block = 0; block < record.blocks; ++block)
    log_means_without_.push_back(log_mean(block));
  blocks_used_ = std::min(record.blocks, entrant.samples.size());
  model_variance_ =
      std::pow(kPlacementError, 2) + std::pow(kStoppingError * stopped_seconds / seconds.all(), 2);
}

Interval Estimate::Seconds() const {
  return Jackknife(log_mean_, log_means_without_, blocks_used_, model_variance_);
}

Interval Estimate::SpeedUpOver(const Estimate& other) const {
  if (&other == this) return {1, 1, 1};
  std::vector<double> logs(log_means_without_.size());
  for (size_t block = 0; block < logs.size(); ++block) {
    logs[block] = other.log_means_without_[block] - log_means_without_[block];
  }
  return Jackknife(other.log_mean_ - log_mean_, logs, std::min(blocks_used_, other.blocks_used_),
                   model_variance_ + other.model_variance_);
}

double Estimate::Quantile(double share) const {
  return latencies_[static_cast<size_t>(std::ceil(share * static_cast<double>(latencies_.size()))) -
                    1];
}

double LowerBound(const EntrantRecord& entrant) {
  double seconds = 0;
  for (const Sample& sample : entrant.samples)
    seconds += sample.seconds / std::max(Queries(sample), 1.0);
  return seconds / static_cast<double>(std::max<size_t>(entrant.samples.size(), 1));
}

}  // namespace hops::harness
