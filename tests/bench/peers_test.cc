#include "peers/peers.h"

#include <gtest/gtest.h>

#include <atomic>

#include "hops/board.h"
#include "tests/rewrite/oracle.h"
#include "tests/support/expect.h"
#include "tests/word/oracle.h"

namespace hops::test {
namespace {

template <Puzzle P>
std::vector<Strategy<P>> Peers() {
  Suite suite;
  peers::AddInstalled(suite);
  std::vector<Strategy<P>> strategies;
  for (const auto& peer : suite.kit_for<P>().entrants) {
    strategies.push_back(
        {peer.name, peer.parent, peer.change, peer.prepare_with_routes.value_or(peer.prepare)});
  }
  return strategies;
}

TEST(Peers, AgreeWithTheWordOracle) {
  const auto strategies = Peers<Word>();
  if (strategies.empty()) GTEST_SKIP() << "no peer is installed";
  for (uint64_t seed = 0; seed < 2000; ++seed) {
    RandomWords words(seed, 30);
    const Query<Word> query = words.NextQuery();
    const Answer moves = WordOracle::Moves(words.dictionary(), query);
    for (const Strategy<Word>& peer : strategies) {
      const auto index = peer.prepare(words.dictionary(), {});
      const auto searcher = index->NewSearcher();
      ASSERT_TRUE(Solves(*searcher, words.dictionary(), query, moves)) << peer.name << seed;
      ASSERT_TRUE(Solves(*searcher, words.dictionary(), query, moves, 2)) << peer.name << seed;
    }
  }
}

TEST(Peers, AgreeWithTheBoardOracle) {
  const auto strategies = Peers<Board>();
  if (strategies.empty()) GTEST_SKIP() << "no peer is installed";
  datasets::Random random(1);
  for (int round = 0; round < 2000; ++round) {
    std::vector<uint32_t> jumps(random.Between(1, 100));
    for (size_t left = random.Below(jumps.size() * 2); left > 0; --left) {
      jumps[random.Below(jumps.size())] = random.Between(1, jumps.size());
    }
    const Workload<Board> board = {Layout(jumps, random.Between(1, 8)), {}};
    const Query<Board> query = {1, board.input.squares()};
    for (const Strategy<Board>& peer : strategies) {
      const auto index = peer.prepare(board.input, {});
      ASSERT_TRUE(Solves(*index->NewSearcher(), board.input, query,
                         harness::RightAnswer(board, query, kNoWorkLimit)))
          << peer.name << round;
    }
  }
}

TEST(Peers, AgreeWithTheRewriteOracle) {
  const auto strategies = Peers<Rewrite>();
  if (strategies.empty()) GTEST_SKIP() << "no peer is installed";
  for (uint64_t seed = 0; seed < 200; ++seed) {
    RandomSystem system(seed);
    const Rules rules(system.rules);
    const Ball ball = NaiveBall(system.rules, system.start, 100, 8);
    for (const Strategy<Rewrite>& peer : strategies) {
      const auto index = peer.prepare(rules, {});
      const auto searcher = index->NewSearcher();
      for (const std::string& goal :
           {system.random.Pick(ball.nearest_first), ball.nearest_first.back(), system.Text(3)}) {
        for (const uint32_t max_moves : {ball.complete ? kNoMoveLimit : ball.depth, 1U, 0U}) {
          ASSERT_TRUE(Solves<Rewrite>(*searcher, rules, {system.start, goal}, ball.DistanceTo(goal),
                                      max_moves))
              << peer.name << ": " << system;
        }
      }
    }
  }
}

TEST(Peers, StopAnEndlessRewriteSearchAndGoOn) {
  const auto strategies = Peers<Rewrite>();
  if (strategies.empty()) GTEST_SKIP() << "no peer is installed";
  const Rules rules({{"a", "ab"}, {"b", "ba"}});
  const std::atomic<bool> cancel = true;
  for (const Strategy<Rewrite>& peer : strategies) {
    const auto index = peer.prepare(rules, {});
    const auto searcher = index->NewSearcher();
    Path<Rewrite> path;
    EXPECT_EQ(searcher->Solve({"a", "c"}, {.max_work = 30'000'000}, path).verdict,
              Verdict::kOverBudget);
    EXPECT_EQ(searcher->Solve({"a", "c"}, {.cancel = &cancel}, path).verdict, Verdict::kCancelled);
    EXPECT_TRUE(Solves<Rewrite>(*searcher, rules, {"a", "aba"}, 2));
  }
}

}  // namespace
}  // namespace hops::test
