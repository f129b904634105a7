// Break-even points and advice, against trying every number of queries.
#include "hops/harness/standings/break_even.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <tuple>

namespace hops::harness {
namespace {

// Whole numbers, so that equal totals are common and exact. No crossing lies beyond kMostQueries.
constexpr int kMostQueries = 201;

// Queries whose times differ by less than `blur` may share a rank.
std::vector<Cost> RandomCosts(uint64_t seed, uint64_t blur) {
  std::mt19937_64 random(seed);
  std::vector<Cost> costs(1 + random() % 7);
  for (Cost& cost : costs) {
    const uint64_t query = 1 + random() % 20;
    const uint64_t rank = 1 + query / blur;
    cost = {static_cast<double>(random() % (seed % 2 == 0 ? 200 : 5)), static_cast<double>(query),
            static_cast<double>(rank)};
  }
  return costs;
}

double Total(const Cost& cost, int queries) { return cost.prepare + queries * cost.query; }

std::vector<Cost> QuickerToPrepare(const std::vector<Cost>& costs, size_t i) {
  std::vector<Cost> quicker;
  for (size_t j = 0; j < costs.size(); ++j) {
    if (std::tuple(costs[j].prepare, costs[j].query, j) <
        std::tuple(costs[i].prepare, costs[i].query, i)) {
      quicker.push_back(costs[j]);
    }
  }
  return quicker;
}

TEST(BreakEven, IsTheFirstNumberOfQueriesThatBeatsAllThatAreQuickerToPrepare) {
  for (uint64_t seed = 0; seed < 3000; ++seed) {
    const std::vector<Cost> costs = RandomCosts(seed, 1 + seed % 3);
    const std::vector<BreakEven> points = BreakEvenPoints(costs);
    for (size_t i = 0; i < costs.size(); ++i) {
      const Cost& cost = costs[i];
      const std::vector<Cost> quicker = QuickerToPrepare(costs, i);
      int first = 0;
      for (int n = kMostQueries; n >= 1; --n) {
        const auto beaten = [&](const Cost& other) {
          return cost.rank < other.rank && Total(cost, n) < Total(other, n);
        };
        if (std::ranges::all_of(quicker, beaten)) first = n;
      }
      const auto faster = [&](const Cost& other) { return other.rank < cost.rank; };
      ASSERT_EQ(points[i].queries, first) << seed;
      ASSERT_EQ(points[i].unproved, first == 0 && std::ranges::none_of(quicker, faster)) << seed;
      ASSERT_EQ(points[i].against.has_value(), !quicker.empty()) << seed;
      if (first > 1) {
        ASSERT_LE(Total(costs[*points[i].against], first - 1), Total(cost, first - 1)) << seed;
      } else if (first == 0) {
        ASSERT_LE(costs[*points[i].against].rank, cost.rank) << seed;
      }
    }
  }
}

TEST(BreakEven, AdvisesExactlyOneForAnyNumberOfQueriesAndWithoutTiesTheCheapest) {
  for (uint64_t seed = 0; seed < 3000; ++seed) {
    const uint64_t blur = 1 + seed % 3;
    const std::vector<Cost> costs = RandomCosts(seed, blur);
    const std::vector<BreakEven> points = BreakEvenPoints(costs);
    for (int n = 1; n <= kMostQueries; ++n) {
      std::vector<double> advised;
      double cheapest = Total(costs[0], n);
      for (size_t i = 0; i < costs.size(); ++i) {
        const BreakEven& point = points[i];
        const bool within =
            point.queries <= n && (point.advised_until == 0 || n <= point.advised_until);
        if (point.advised && within) advised.push_back(Total(costs[i], n));
        cheapest = std::min(cheapest, Total(costs[i], n));
      }
      ASSERT_EQ(advised.size(), 1U) << seed;
      ASSERT_TRUE(blur > 1 || advised[0] == cheapest) << seed;
    }
  }
}

}  // namespace
}  // namespace hops::harness
