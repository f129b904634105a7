#include "hops/harness/standings/break_even.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

namespace hops::harness {
namespace {

BreakEven Against(const Cost& cost, const std::vector<Cost>& costs, std::span<size_t> quicker) {
  BreakEven point;
  if (quicker.empty()) return point;
  // If it does not overtake the one with the fastest queries, it never beats them all.
  const size_t fastest = std::ranges::min(quicker, {}, [&](size_t i) { return costs[i].query; });
  if (costs[fastest].rank <= cost.rank || costs[fastest].query <= cost.query) {
    return {0, fastest, costs[fastest].rank >= cost.rank};
  }
  for (const size_t other : quicker) {
    const double saved = costs[other].query - cost.query;
    const double queries = std::floor((cost.prepare - costs[other].prepare) / saved) + 1;
    if (queries >= point.queries) point = {queries, other};
  }
  return point;
}

}  // namespace

std::vector<BreakEven> BreakEvenPoints(const std::vector<Cost>& costs) {
  std::vector<size_t> order(costs.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](size_t i) { return std::pair(costs[i].prepare, costs[i].query); });

  std::vector<BreakEven> points(costs.size());
  double next = 0;  // Where the advice passes to one that is slower to prepare; 0 for nowhere.
  for (size_t place = order.size(); place-- > 0;) {
    BreakEven& point = points[order[place]];
    point = Against(costs[order[place]], costs, std::span(order).first(place));
    point.advised = point.queries > 0 && (next == 0 || point.queries < next);
    if (point.advised) point.advised_until = std::max(0.0, std::exchange(next, point.queries) - 1);
  }
  return points;
}

}  // namespace hops::harness
