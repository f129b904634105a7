#include "hops/harness/standings/advice.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace hops::harness {
namespace {

double Search(const Cost& cost) { return cost.search->interval().value; }

// The first whole number of queries that saves more than the extra preparation.
double BreakEven(double extra, double saved) {
  return std::max(1.0, std::floor(extra / saved) + 1);
}

// Where `next`, whose searches are faster, overtakes `last`.
Interval Crossing(const Cost& last, const Cost& next) {
  const double extra = next.prepare.value - last.prepare.value;
  if (extra <= 0) return {1, 1, 1};
  const Interval saved = last.search->Less(*next.search);
  // The two errors are independent, so their logarithms add in quadrature.
  const auto factor = [&](double more_extra) {
    return std::exp(std::hypot(std::log(std::max(1 + more_extra / extra, 1e-30)),
                               std::log(saved.high / saved.value)));
  };
  const double less =
      std::hypot(next.prepare.value - next.prepare.low, last.prepare.high - last.prepare.value);
  const double more =
      std::hypot(next.prepare.high - next.prepare.value, last.prepare.value - last.prepare.low);
  return {BreakEven(extra, saved.value), BreakEven(extra / factor(-less), saved.value),
          BreakEven(extra * factor(more), saved.value)};
}

}  // namespace

std::vector<Step> Advise(const std::vector<Cost>& costs) {
  const auto first = std::ranges::min_element(
      costs, {}, [](const Cost& cost) { return cost.prepare.value + Search(cost); });
  std::vector<Step> steps = {{static_cast<size_t>(first - costs.begin()), {1, 1, 1}}};
  while (true) {
    const Cost& last = costs[steps.back().cost];
    std::optional<Step> next;
    for (size_t i = 0; i < costs.size(); ++i) {
      if (costs[i].search->Under(*last.search).low <= 1) continue;
      const Interval from = Crossing(last, costs[i]);
      const auto total = [&](size_t cost) {
        return costs[cost].prepare.value + from.value * Search(costs[cost]);
      };
      if (!next || from.value < next->from.value ||
          (from.value == next->from.value && total(i) < total(next->cost)))
        next = {i, from};
    }
    if (!next) return steps;
    // A step goes if it is not proved best even where it begins: the next is then as good.
    while (!steps.empty() && next->from.low <= steps.back().from.value) {
      steps.pop_back();
      next->from =
          steps.empty() ? Interval{1, 1, 1} : Crossing(costs[steps.back().cost], costs[next->cost]);
    }
    steps.push_back(*next);
  }
}

double MightWinFrom(double prepare, double search, const std::vector<Cost>& costs,
                    const std::vector<Step>& steps) {
  for (size_t i = 0; i < steps.size(); ++i) {
    const double extra = prepare - costs[steps[i].cost].prepare.value;
    const double saved = Search(costs[steps[i].cost]) - search;
    if (steps[i].from.value * saved > extra) return steps[i].from.value;
    if (saved > 0 && (i + 1 == steps.size() || BreakEven(extra, saved) < steps[i + 1].from.value))
      return BreakEven(extra, saved);
  }
  return 0;
}

}  // namespace hops::harness
