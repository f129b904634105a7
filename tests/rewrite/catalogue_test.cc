// The rewrite generators, the reference search and the catalogue.
#include "hops/datasets/catalogue.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <stdexcept>
#include <string>

#include "hops/datasets/rewrite/generate.h"
#include "hops/datasets/rewrite/reference.h"
#include "hops/datasets/rewrite/reference_parser.h"
#include "hops/datasets/support/digest.h"
#include "tests/rewrite/oracle.h"
#include "tests/rewrite/solver.h"

namespace hops::test {
namespace {

using datasets::GenerateRewrite;
using datasets::ReferenceAnswer;

TEST(RewriteReference, AgreesWithTheOracle) {
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    RandomSystem system(seed);
    const Ball ball = NaiveBall(system.rules, system.start, 50);
    for (const std::string& goal : {ball.nearest_first.back(), system.Text(4)}) {
      const Rules rules(system.rules);
      const Answer moves = ball.DistanceTo(goal);
      ASSERT_EQ(ReferenceAnswer(rules, {system.start, goal}, ball.depth), moves) << system;
      if (moves > 0U) {
        ASSERT_FALSE(ReferenceAnswer(rules, {system.start, goal}, *moves - 1));
      }
    }
  }
}

TEST(RewriteReference, ParsesAsTheOracleSearches) {
  for (uint64_t seed = 0; seed < 1500; ++seed) {
    RandomSystem system(seed);
    for (Rule& rule : system.rules) (seed % 2 == 0 ? rule.left : rule.right) = system.Text(1);
    const Ball ball = NaiveBall(system.rules, system.start, 200, 6);
    for (const std::string& goal : {ball.nearest_first.back(), system.Text(4), system.Text(1)}) {
      const uint64_t parsed =
          datasets::ParsedMoves(Rules(system.rules), {system.start, goal}, SIZE_MAX).value();
      if (const Answer moves = ball.DistanceTo(goal); moves || ball.complete) {
        ASSERT_EQ(parsed, moves ? *moves : datasets::kNoDerivation) << system << goal;
      } else {
        ASSERT_GT(parsed, ball.depth) << system << goal;
      }
    }
  }
}

TEST(RewriteReference, AnswersForAGrammarBeyondAnySearch) {
  const Rules rules({{"S", "SS"}, {"S", "aSb"}, {"S", "ab"}});
  std::string goal;
  for (int i = 0; i < 50; ++i) goal += "ab";
  EXPECT_EQ(ReferenceAnswer(rules, {"S", goal}, 200, 100'000), 99);
  EXPECT_FALSE(ReferenceAnswer(rules, {"S", goal}, 98, 100'000));
  EXPECT_FALSE(ReferenceAnswer(rules, {"S", goal + "ba"}, 200, 100'000));
}

TEST(RewriteReference, SaysWhenItGivesUp) {
  const Workload<Rewrite> toads = GenerateRewrite("toads", 8, 0);
  EXPECT_THAT([&] { ReferenceAnswer(toads.input, toads.queries[0], kNoMoveLimit, 100); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("100 states")));
}

TEST(RewriteGenerator, GivesEveryFamilyTheDepthAskedFor) {
  for (const std::string& family : datasets::RewriteFamilies()) {
    for (uint64_t seed = 0; seed < 5; ++seed) {
      const Workload<Rewrite> puzzle = GenerateRewrite(family, 2, seed);
      const bool none = family.ends_with("-none");
      const uint32_t moves = family == "toads" ? 8 : none ? 3 : 2;
      const Ball ball = NaiveBall(puzzle.input.list(), puzzle.queries[0].start, SIZE_MAX, moves);
      EXPECT_EQ(ball.DistanceTo(puzzle.queries[0].goal), moves) << family;
      EXPECT_EQ(puzzle.answers.at(0), none ? Answer() : moves) << family;
      EXPECT_EQ(puzzle.max_moves < moves, none) << family;
    }
  }
}

TEST(RewriteGenerator, GivesStructuredFamiliesTheirAnswerAtAnyDepth) {
  for (const std::string family : {"swaps", "braid", "grammar", "pegs", "molecule", "blocks"}) {
    for (uint32_t depth = 1; depth <= 9; ++depth) {
      const Workload<Rewrite> puzzle = datasets::RewriteInstance(family, depth, depth);
      EXPECT_EQ(puzzle.answers.at(0), depth) << family;
      EXPECT_EQ(ReferenceAnswer(puzzle.input, puzzle.queries[0], puzzle.max_moves), depth)
          << family;
    }
    if (family == "braid") continue;
    for (uint64_t seed = 0; seed < 20; ++seed) {
      EXPECT_EQ(datasets::RewriteInstance(family, 30, seed).answers.at(0), 30) << family;
    }
  }
}

TEST(RewriteGenerator, DependsOnTheSeed) {
  EXPECT_NE(datasets::DigestOf(GenerateRewrite("grow", 5, 1)),
            datasets::DigestOf(GenerateRewrite("grow", 5, 2)));
}

TEST(RewriteGenerator, RefusesWhatItCannotMake) {
  EXPECT_THROW(GenerateRewrite("grew", 5, 1), std::invalid_argument);
  EXPECT_THROW(GenerateRewrite("toads-none", 5, 1), std::invalid_argument);
  EXPECT_THROW(GenerateRewrite("grow", 0, 1), std::invalid_argument);
  EXPECT_THROW(GenerateRewrite("grow", 1000, 1), std::invalid_argument);
  EXPECT_THROW(GenerateRewrite("grow-none", 12, 1), std::invalid_argument);
}

void ForEachWorkload(auto check, const std::set<std::string>& except = {}) {
  for (const Tier tier : {Tier::kSmoke, Tier::kStandard, Tier::kLarge}) {
    for (const Dataset<Rewrite>& dataset : RewriteCatalogue(tier)) {
      if (except.contains(dataset.name)) continue;
      SCOPED_TRACE(dataset.name);
      const Workload<Rewrite> workload = dataset.load();
      ASSERT_EQ(datasets::DigestOf(workload), dataset.digest());
      ASSERT_TRUE(dataset.about.ends_with('.'));
      ASSERT_EQ(workload.queries.size(), 1);
      ASSERT_EQ(workload.answers.size(), 1);
      check(workload);
    }
  }
}

TEST(RewriteCatalogue, HasItsPinnedDigestsAndAnswersThatTakeASearch) {
  ForEachWorkload([](const Workload<Rewrite>& workload) {
    Solver solver(workload.input.list());
    const Query<Rewrite>& query = workload.queries[0];
    EXPECT_TRUE(solver.Gives(query, workload.answers[0], workload.max_moves));
    EXPECT_GT(solver.Solve(query, {.max_moves = workload.max_moves}).counters.expanded, 2);
  });
}

TEST(RewriteCatalogue, GivesRacesInstancesThatFollowTheirSeed) {
  size_t raced = 0;
  for (const Dataset<Rewrite>& dataset : RewriteCatalogue(Tier::kStandard)) {
    if (std::count(dataset.phases.begin(), dataset.phases.end(), "race") == 0) continue;
    SCOPED_TRACE(dataset.name);
    ++raced;
    const Workload<Rewrite> work = dataset.instance(7);
    EXPECT_TRUE(
        Solver(work.input.list()).Gives(work.queries[0], work.answers.at(0), work.max_moves));
    EXPECT_EQ(datasets::DigestOf(work), datasets::DigestOf(dataset.instance(7)));
    EXPECT_NE(datasets::DigestOf(work), datasets::DigestOf(dataset.instance(8)));
  }
  EXPECT_GE(raced, 12);
}

// Slow, so it is left to .ci/full.
TEST(RewriteCatalogue, DISABLED_HasTheAnswersOfTheReference) {
  const auto check = [](const Workload<Rewrite>& workload) {
    EXPECT_EQ(ReferenceAnswer(workload.input, workload.queries[0], workload.max_moves),
              workload.answers[0]);
  };
  // No search finishes these. An invariant gives their answers, and is tested at small depths.
  ForEachWorkload(check, {"molecule-200", "grammar-599"});
}

}  // namespace
}  // namespace hops::test
