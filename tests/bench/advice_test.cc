// The advice, against trying every number of queries.
#include "hops/harness/standings/advice.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <random>

namespace hops::harness {
namespace {

// Whole numbers, so that equal totals are common and exact. No crossing lies beyond kMostQueries.
constexpr int kMostQueries = 201;

// Costs whose logarithms have the standard deviation `error`.
struct Costs {
  void Add(double prepare, double search, double error = 0) {
    searches.push_back({std::valarray(search, 13), 12, error * error});
    const double margin = std::exp(1.96 * error);
    all.push_back({{prepare, prepare / margin, prepare * margin}, &searches.back()});
  }
  double Total(size_t i, double queries) const {
    return all[i].prepare.value + queries * all[i].search->values[0];
  }
  double Least(double queries) const {
    double least = HUGE_VAL;
    for (size_t i = 0; i < all.size(); ++i) least = std::min(least, Total(i, queries));
    return least;
  }

  std::deque<Mean> searches;
  std::vector<Cost> all;
};

void AddRandom(uint64_t seed, Costs& costs) {
  std::mt19937_64 random(seed);
  for (size_t count = 1 + random() % 7; count > 0; --count) {
    const auto prepare = static_cast<double>(random() % (seed % 2 == 0 ? 200 : 5));
    costs.Add(prepare, static_cast<double>(1 + random() % 20));
  }
}

TEST(Advice, IsTheCheapestForEveryNumberOfQueriesWhereCostsAreExact) {
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    Costs costs;
    AddRandom(seed, costs);
    const std::vector<Step> steps = Advise(costs.all);
    ASSERT_EQ(steps[0].from.value, 1) << seed;
    size_t step = 0;
    for (int n = 1; n <= kMostQueries; ++n) {
      if (step + 1 < steps.size() && steps[step + 1].from.value == n) ++step;
      ASSERT_EQ(costs.Total(steps[step].cost, n), costs.Least(n)) << seed << " " << n;
    }
    ASSERT_EQ(step + 1, steps.size()) << seed;
  }
}

TEST(Advice, AStoppedEntrantMightWinFromWhereItsBoundsFallBelow) {
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    Costs costs;
    AddRandom(seed, costs);
    const auto prepare = static_cast<double>(seed % 150);
    const auto search = static_cast<double>(seed % 7);
    int first = 0;
    for (int n = kMostQueries; n >= 1; --n) {
      if (prepare + n * search < costs.Least(n)) first = n;
    }
    ASSERT_EQ(MightWinFrom(prepare, search, costs.all, Advise(costs.all)), first) << seed;
  }
}

TEST(Advice, ABreakEvenPointsIntervalHoldsTheTruth) {
  constexpr double kError = 0.05;
  std::mt19937_64 random(1);
  const auto seen = [&](double truth) {
    return truth * std::exp(std::normal_distribution(0.0, kError)(random));
  };
  int held = 0;
  for (int race = 0; race < 400; ++race) {
    Costs costs;
    costs.Add(seen(20'000), seen(30), kError);
    costs.Add(seen(60'000), seen(10), kError);
    const Interval from = Advise(costs.all).at(1).from;
    held += from.low <= 2001 && 2001 <= from.high;
    EXPECT_LT(from.high / from.low, 2.5);
  }
  EXPECT_GE(held, 370);
}

TEST(Advice, NeverRestsOnADifferenceThatIsNotProved) {
  Costs preparations_tie;
  preparations_tie.Add(1000, 50, 0.1);
  preparations_tie.Add(1100, 10, 0.1);
  const std::vector<Step> faster = Advise(preparations_tie.all);
  ASSERT_EQ(faster.size(), 1U);
  EXPECT_EQ(faster[0].cost, 1U);

  Costs searches_tie;
  searches_tie.Add(1000, 11, 0.1);
  searches_tie.Add(9000, 10, 0.1);
  const std::vector<Step> lighter = Advise(searches_tie.all);
  ASSERT_EQ(lighter.size(), 1U);
  EXPECT_EQ(lighter[0].cost, 0U);
}

}  // namespace
}  // namespace hops::harness
