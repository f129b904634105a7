#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <iterator>
#include <limits>
#include <queue>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "hops/board.h"
#include "hops/board/tuned/ranges.h"
#include "hops/datasets/board/generate.h"
#include "hops/datasets/board/reference.h"
#include "hops/datasets/support/random.h"
#include "tests/support/cases.h"
#include "tests/support/expect.h"
#include "tests/support/targets.h"

namespace hops {
namespace {

using datasets::GenerateBoard;
using datasets::Random;
using test::Solves;

// The moves from `start` to each square, straight from the rules.
std::vector<Answer> Oracle(const Layout& layout, uint32_t start) {
  std::vector<Answer> moves(layout.squares() + 1);
  moves[start] = 0;
  for (std::queue<uint32_t> queue({start}); !queue.empty(); queue.pop()) {
    const uint32_t from = queue.front();
    for (uint32_t to = from + 1; to - from <= layout.die() && to <= layout.squares(); ++to) {
      const uint32_t end = layout.jumps()[to - 1] != 0 ? layout.jumps()[to - 1] : to;
      if (moves[end]) continue;
      moves[end] = *moves[from] + 1;
      queue.push(end);
    }
  }
  return moves;
}

Layout FromRows(std::vector<std::vector<int>> rows) {
  std::reverse(rows.begin(), rows.end());
  std::vector<uint32_t> jumps;
  for (size_t row = 0; row < rows.size(); ++row) {
    if (row % 2 == 1) std::reverse(rows[row].begin(), rows[row].end());
    for (const int cell : rows[row]) jumps.push_back(std::max(cell, 0));
  }
  return Layout(jumps);
}

// Up to three kinds of jump laid over each other, with walls, chains and jumps to themselves.
Layout RandomLayout(Random& random, uint32_t max_squares) {
  const std::vector<uint32_t> dice = {1, 2,  3,  4,  6,  6,  6,  6,   6,   7,
                                      8, 12, 20, 31, 32, 33, 64, 100, 5000};
  const std::vector<uint32_t> rarities = {1, 2, 3, 5, 5, 10, 10, 50, 500, 5000};
  const std::vector<uint32_t> lengths = {0, 3, 10, 20, 60, 300, max_squares};
  const auto squares = static_cast<uint32_t>(random.Between(1, max_squares));
  const bool ladders = random.Below(4) != 0;
  std::vector<uint32_t> jumps(squares);
  for (uint64_t kinds = random.Between(1, 3); kinds > 0; --kinds) {
    const uint32_t one_in = random.Pick(rarities);
    const uint32_t down = random.Pick(lengths);
    const uint32_t up = ladders ? random.Pick(lengths) : 0;
    for (uint32_t square = 1; square <= squares; ++square) {
      if (random.Below(one_in) != 0) continue;
      jumps[square - 1] =
          random.Between(square - std::min(down, square - 1), std::min(squares, square + up));
    }
  }
  return Layout(jumps, random.Pick(dice));
}

// Asks one searcher several queries, the game itself first, some of them with a move limit.
void ExpectOracleAnswers(const Strategy<Board>& strategy, uint64_t seed, uint32_t max_squares) {
  Random random(seed);
  const Layout layout = RandomLayout(random, max_squares);
  const auto index = strategy.prepare(layout, {});
  const auto searcher = index->NewSearcher();
  const auto any_square = [&] {
    return static_cast<uint32_t>(random.Between(1, layout.squares()));
  };
  for (const uint32_t start : {1U, any_square()}) {
    const std::vector<Answer> moves = Oracle(layout, start);
    for (const uint32_t goal : {layout.squares(), any_square()}) {
      const auto near_limit = static_cast<uint32_t>(moves[goal].value_or(3) - random.Below(2));
      for (const uint32_t limit : {kNoMoveLimit, near_limit}) {
        ASSERT_TRUE(Solves(*searcher, layout, {start, goal}, moves[goal], limit))
            << strategy.name << ", seed " << seed << ", at most " << max_squares << " squares";
      }
    }
  }
}

// One of `tuned`'s searches, on boards where it would take another.
template <bool kBothEnds>
struct OnRanges : board::Ranges {
  struct Prepared {
    Prepared(const Layout& layout, Meter& meter) : map(layout, meter), feet(map, meter) {}
    board::JumpMap map;
    board::FeetIndex feet;
  };
  explicit OnRanges(const Prepared& own) : Ranges(own.map, kBothEnds ? &own.feet : nullptr) {}
};

TEST(BoardStrategies, GiveTheWorkedAnswers) {
  for (const test::Case& example : test::CasesFor("board")) {
    const Layout layout = FromRows(example.board);
    const Query<Board> game = {1, layout.squares()};
    EXPECT_EQ(datasets::ReferenceAnswer(layout, game), example.moves) << example.why;
    for (const Strategy<Board>& strategy : Board::Strategies()) {
      EXPECT_TRUE(Solves(*strategy.prepare(layout, {})->NewSearcher(), layout, game, example.moves))
          << strategy.name << ": " << example.why;
    }
  }
}

TEST(BoardStrategies, AgreeWithTheOracle) {
  for (const Strategy<Board>& strategy : Board::Strategies()) {
    for (uint64_t seed = 0; seed < 2000; ++seed) {
      ASSERT_NO_FATAL_FAILURE(ExpectOracleAnswers(strategy, seed, 200));
    }
  }
}

TEST(BoardReference, AgreesWithTheOracle) {
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    Random random(seed);
    const Layout layout = RandomLayout(random, 200);
    const auto start = static_cast<uint32_t>(random.Between(1, layout.squares()));
    const auto goal = static_cast<uint32_t>(random.Between(1, layout.squares()));
    ASSERT_EQ(datasets::ReferenceAnswer(layout, {start, goal}), Oracle(layout, start)[goal])
        << seed;
  }
}

TEST(BoardTuned, AgreesWithTheOracleOnLargerBoardsOnEveryVectorTarget) {
  const Strategy<Board> tuned = FindStrategy<Board>();
  uint64_t seed = 0;
  test::ForEachVectorTarget([&] {
    for (int i = 0; i < 600; ++i) {
      ASSERT_NO_FATAL_FAILURE(ExpectOracleAnswers(tuned, ++seed, i % 20 == 0 ? 40'000 : 3000));
    }
  });
}

TEST(BoardTuned, RangesAgreeWithTheOracleFromOneEndAndFromBoth) {
  uint64_t seed = 0;
  test::ForEachVectorTarget([&] {
    for (int i = 0; i < 400; ++i) {
      for (const auto& strategy : {MakeStrategy<Board, OnRanges<false>>("one end", "", ""),
                                   MakeStrategy<Board, OnRanges<true>>("both ends", "", "")}) {
        ASSERT_NO_FATAL_FAILURE(ExpectOracleAnswers(strategy, ++seed, i % 10 == 0 ? 20'000 : 400));
      }
    }
  });
}

// A search that touches little of the board is undone square by square.
TEST(BoardTuned, RangesForgetAShortSearchOnALargeBoard) {
  for (const uint32_t die : {2, 6, 300}) {
    Random random(die);
    std::vector<uint32_t> jumps(100'000);
    for (uint32_t square = 1; square <= 3000; ++square) {
      const uint32_t span = random.Below(4) == 0 ? 3000 : die;
      if (random.Below(4) != 0)
        jumps[square - 1] =
            random.Between(square - std::min(span, square - 1), std::min(square + span, 3000U));
    }
    std::fill_n(&jumps[3000], die, 1);
    const Layout layout(jumps, die);
    const auto index = MakeStrategy<Board, OnRanges<true>>("", "", "").prepare(layout, {});
    const auto searcher = index->NewSearcher();
    for (int i = 0; i < 300; ++i) {
      const Query<Board> query = {static_cast<uint32_t>(random.Between(1, 3000)),
                                  static_cast<uint32_t>(random.Between(1, 3000))};
      ASSERT_TRUE(Solves(*searcher, layout, query, datasets::ReferenceAnswer(layout, query)))
          << die;
    }
  }
}

TEST(BoardTuned, SearchesAFractionOfABoardOfLongLadders) {
  const Layout layout = GenerateBoard("long", 500, 1);
  Path<Board> path;
  const auto index = FindStrategy<Board>().prepare(layout, {});
  EXPECT_LT(index->NewSearcher()->Solve({1, layout.squares()}, {}, path).work,
            layout.squares() / 20);
}

TEST(BoardTuned, CountsAndRoutesAreTheSameOnEveryVectorTarget) {
  Random random(1);
  std::vector<Layout> layouts;
  std::generate_n(std::back_inserter(layouts), 200, [&] { return RandomLayout(random, 5000); });
  for (const auto family : datasets::kBoardFamilies)
    layouts.push_back(GenerateBoard(family, 150, 2));
  std::vector<std::tuple<Counters, uint64_t, Path<Board>>> expected;
  test::ForEachVectorTarget([&] {
    decltype(expected) found;
    for (const Layout& layout : layouts) {
      Path<Board> path;
      const auto index = FindStrategy<Board>().prepare(layout, {});
      const Result result = index->NewSearcher()->Solve({1, layout.squares()}, {}, path);
      found.emplace_back(result.counters, result.work, path);
    }
    if (expected.empty()) expected = found;
    EXPECT_TRUE(found == expected);
  });
}

TEST(BoardTuned, MapsAndCountsEveryJumpOnEveryVectorTarget) {
  Random random(2);
  test::ForEachVectorTarget([&] {
    for (int i = 0; i < 100; ++i) {
      const Layout layout = RandomLayout(random, 5000);
      Meter meter;
      const board::JumpMap map(layout, meter);
      uint32_t jumps = 0;
      uint32_t ladders = 0;
      uint32_t long_ladders = 0;
      for (uint32_t square = 1; square <= layout.squares(); ++square) {
        const uint32_t target = layout.Follow(square);
        ASSERT_EQ(map.IsFree(square), target == square);
        jumps += target != square ? 1 : 0;
        ladders += target > square ? 1 : 0;
        long_ladders += target > square + layout.squares() / 32 ? 1 : 0;
      }
      ASSERT_EQ(map.jumps(), jumps);
      ASSERT_EQ(map.has_ladders(), ladders > 0);
      ASSERT_EQ(map.long_ladders(), long_ladders);
    }
  });
}

TEST(BoardTuned, PreparesAlikeOnAnyNumberOfThreads) {
  // The only ladder, near the end, must not get lost between the threads.
  std::vector<uint32_t> jumps(5'000'003);
  for (uint32_t square = 10; square < jumps.size(); square += 11) jumps[square - 1] = square / 2;
  jumps[4'900'000] = 4'990'000;
  const Layout layout(jumps);
  const Query<Board> game = {1, layout.squares()};
  const Answer answer = datasets::ReferenceAnswer(layout, game);
  for (const unsigned threads : {1, 3}) {
    const auto index = FindStrategy<Board>().prepare(layout, {.threads = threads});
    EXPECT_TRUE(Solves(*index->NewSearcher(), layout, game, answer)) << threads;
  }
}

TEST(BoardTuned, WorkDoesNotGrowWithTheDie) {
  const std::vector<uint32_t> jumps = GenerateBoard("short", 100, 1).jumps();
  for (const uint32_t die : {6U, 20U, 100U, 5000U}) {
    const Layout layout(jumps, die);
    Path<Board> path;
    const auto index = FindStrategy<Board>().prepare(layout, {});
    const Result result = index->NewSearcher()->Solve({1, layout.squares()}, {}, path);
    EXPECT_EQ(result.verdict, Verdict::kFound);
    EXPECT_LT(result.work, 2 * layout.squares()) << die;
  }
}

TEST(BoardStrategies, TakeADieLargerThanTheBoard) {
  const Layout layout({0, 0, 5, 0, 1}, std::numeric_limits<uint32_t>::max());
  for (const Strategy<Board>& strategy : Board::Strategies()) {
    const auto index = strategy.prepare(layout, {});
    EXPECT_TRUE(Solves(*index->NewSearcher(), layout, {4, 5}, 2)) << strategy.name;
  }
}

TEST(BoardStrategies, StopAtALimitWithATrueBoundAndRecover) {
  const std::atomic<bool> cancel = true;
  for (const auto family : datasets::kBoardFamilies) {
    const Layout layout = GenerateBoard(family, 100, 3);
    const Query<Board> game = {1, layout.squares()};
    const Answer answer = Oracle(layout, 1).back();
    for (const Strategy<Board>& strategy : Board::Strategies()) {
      SCOPED_TRACE(strategy.name + " on " + std::string(family));
      const auto index = strategy.prepare(layout, {});
      const auto searcher = index->NewSearcher();
      Path<Board> path;
      const uint64_t work = searcher->Solve(game, {}, path).work;
      EXPECT_EQ(searcher->Solve(game, {.cancel = &cancel}, path).verdict, Verdict::kCancelled);
      for (const uint64_t budget : {work / 2, work - 1}) {
        const Result stopped = searcher->Solve(game, {.max_work = budget}, path);
        EXPECT_EQ(stopped.verdict, Verdict::kOverBudget);
        EXPECT_GT(stopped.moves, 0U);
        EXPECT_LE(stopped.moves, answer.value_or(kNoMoveLimit));
      }
      EXPECT_TRUE(Solves(*searcher, layout, game, answer));
    }
  }
}

TEST(BoardStrategies, PreparationThatReadsTheBoardHasABudget) {
  const Layout layout = GenerateBoard("long", 100, 1);
  for (const char* name : {"bidirectional", "tuned"}) {
    EXPECT_THROW(FindStrategy<Board>(name).prepare(layout, {.max_work = 10}), Stopped) << name;
  }
}

TEST(Board, RefusesWhatIsOffTheBoard) {
  EXPECT_THROW(Layout({}), std::invalid_argument);
  EXPECT_THROW(Layout({0, 3}), std::invalid_argument);
  EXPECT_THROW(Layout({0, 0}, 0), std::invalid_argument);
  const Layout layout({0, 0});
  const auto index = FindStrategy<Board>().prepare(layout, {});
  Path<Board> path;
  EXPECT_THROW(index->NewSearcher()->Solve({0, 2}, {}, path), std::invalid_argument);
  EXPECT_THROW(index->NewSearcher()->Solve({1, 3}, {}, path), std::invalid_argument);
}

}  // namespace
}  // namespace hops
