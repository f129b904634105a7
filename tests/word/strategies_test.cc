#include <gmock/gmock.h>

#include <algorithm>
#include <atomic>
#include <stdexcept>

#include "hops/datasets/word/generate.h"
#include "hops/datasets/word/winding.h"
#include "hops/support/utf8.h"
#include "hops/word.h"
#include "hops/word/astar.h"
#include "hops/word/labels/labels.h"
#include "hops/word/tuned/tuned.h"
#include "tests/support/cases.h"
#include "tests/support/expect.h"
#include "tests/support/targets.h"
#include "tests/word/oracle.h"

namespace hops::test {
namespace {

using testing::ElementsAre;

Dictionary Generated(size_t words) {
  const auto recipe = datasets::WordRecipe::For(words, datasets::Density::kSparse);
  return {datasets::GenerateWords(recipe), recipe.length};
}

// One long ladder with no short cut: 000, 100, 110, 111, 211, ...
Dictionary Chain(size_t words) {
  std::u32string letters(3, 0x100);
  std::vector<std::string> chain(words);
  for (size_t i = 0; i < words; ++letters[i++ % 3]) {
    for (const char32_t letter : letters) utf8::Append(letter, chain[i]);
  }
  return {chain, 3};
}

// `tuned` as it runs on large, dense dictionaries.
struct DirectFirst : word::TunedRouter {
  using Prepared = word::AStarRouter::Prepared;
  using TunedRouter::TunedRouter;
};

std::vector<Strategy<Word>> Strategies() {
  std::vector<Strategy<Word>> strategies = Word::Strategies();
  strategies.push_back(MakeStrategy<Word, word::ByIds<DirectFirst>>("direct_first", "", ""));
  return strategies;
}

class WordStrategy : public testing::TestWithParam<size_t> {
 protected:
  const Strategy<Word> strategy_ = Strategies()[GetParam()];
};

TEST_P(WordStrategy, GivesTheWorkedAnswers) {
  for (const Case& example : CasesFor("word")) {
    const Dictionary dictionary(example.dictionary, utf8::Length(example.start));
    if (example.goal_in_dict && !dictionary.Contains(example.goal)) {
      EXPECT_EQ(example.moves, std::nullopt) << example.why;
      continue;
    }
    const auto index = strategy_.prepare(dictionary, {});
    EXPECT_TRUE(Solves<Word>(*index->NewSearcher(), dictionary, {example.start, example.goal},
                             example.moves))
        << example.why;
  }
}

TEST_P(WordStrategy, AgreesWithTheOracle) {
  for (uint64_t seed = 0; seed < 600; ++seed) {
    RandomWords words(seed);
    const auto index = strategy_.prepare(words.dictionary(), {});
    const auto searcher = index->NewSearcher();
    for (uint32_t i = 0; i < 5; ++i) {
      const Query<Word> query = words.NextQuery();
      const Answer moves = WordOracle::Moves(words.dictionary(), query);
      ASSERT_TRUE(Solves(*searcher, words.dictionary(), query, moves)) << "seed " << seed;
      ASSERT_TRUE(Solves(*searcher, words.dictionary(), query, moves, i)) << "seed " << seed;
    }
  }
}

TEST_P(WordStrategy, ReusesOneSearcherOnALargerDictionary) {
  const Dictionary dictionary = Generated(1500);
  static const WordOracle oracle(dictionary);
  const auto index = strategy_.prepare(dictionary, {});
  const auto searcher = index->NewSearcher();
  for (size_t start = 0; start < 1500; start += 100) {
    const std::vector<Answer> moves = oracle.MovesFrom(oracle.words()[start]);
    for (size_t goal = start % 7; goal < 1500; goal += 101) {
      ASSERT_TRUE(Solves<Word>(*searcher, dictionary, {oracle.words()[start], oracle.words()[goal]},
                               moves[goal]));
    }
  }
}

TEST_P(WordStrategy, ClimbsALadderOfHundredsOfMoves) {
  const Dictionary dictionary = Chain(600);
  const auto index = strategy_.prepare(dictionary, {});
  EXPECT_TRUE(Solves<Word>(*index->NewSearcher(), dictionary,
                           {dictionary.words()[0], dictionary.words()[599]}, 599));
}

TEST_P(WordStrategy, StopsAtItsLimitsAndRecovers) {
  const Dictionary dictionary = Chain(40);
  const Query<Word> query = {dictionary.words()[0], dictionary.words()[39]};
  EXPECT_THROW(strategy_.prepare(dictionary, {.max_work = 10}), Stopped);
  const auto index = strategy_.prepare(dictionary, {});
  const auto searcher = index->NewSearcher();
  Path<Word> path;
  const uint64_t needed = searcher->Solve(query, {}, path).work;

  const Result stopped = searcher->Solve(query, {.max_work = needed / 2}, path);
  EXPECT_EQ(stopped.verdict, Verdict::kOverBudget);
  EXPECT_LE(stopped.moves, 39U);
  EXPECT_TRUE(path.empty());
  const std::atomic<bool> cancel = true;
  EXPECT_EQ(searcher->Solve(query, {.cancel = &cancel}, path).verdict, Verdict::kCancelled);
  EXPECT_EQ(searcher->Solve(query, {.max_work = needed}, path).moves, 39U);
}

TEST_P(WordStrategy, RefusesAQueryOfAnotherLength) {
  const Dictionary dictionary({"cat"}, 3);
  const auto index = strategy_.prepare(dictionary, {});
  Path<Word> path;
  EXPECT_THROW(index->NewSearcher()->Solve({"cat", "cats"}, {}, path), std::invalid_argument);
  EXPECT_THROW(index->NewSearcher()->Solve({"ca\xFF", "cat"}, {}, path), std::invalid_argument);
}

INSTANTIATE_TEST_SUITE_P(Every, WordStrategy, testing::Range<size_t>(0, Strategies().size()),
                         [](const auto& test) { return Strategies()[test.param].name; });

// The paths and counters of some queries.
auto Trace(const std::string& strategy, const Dictionary& dictionary, unsigned threads) {
  const auto index = FindStrategy<Word>(strategy).prepare(dictionary, {.threads = threads});
  const auto searcher = index->NewSearcher();
  std::vector<std::pair<Path<Word>, Counters>> trace(100);
  for (size_t i = 0; i < trace.size(); ++i) {
    const Query<Word> query = {dictionary.words()[i], dictionary.words()[i + 100]};
    trace[i].second = searcher->Solve(query, {}, trace[i].first).counters;
  }
  return trace;
}

TEST(WordIndex, IsTheSameForAnyNumberOfThreads) {
  const Dictionary dictionary = Generated(140'000);
  EXPECT_EQ(Trace("tuned", dictionary, 3), Trace("tuned", dictionary, 1));
}

TEST(WordIndex, AnswersAlikeOnEveryVectorTarget) {
  const Dictionary dictionary = Generated(1000);
  for (const char* strategy : {"tuned", "labels"}) {
    const auto expected = Trace(strategy, dictionary, 1);
    ForEachVectorTarget([&] { EXPECT_EQ(Trace(strategy, dictionary, 2), expected) << strategy; });
  }
}

TEST(WordTuned, PrunesNoShortestLadderOnAnyVectorTarget) {
  uint64_t seed = 1000;
  ForEachVectorTarget([&] {
    for (const uint64_t last = seed + 150; seed < last; ++seed) {
      RandomWords words(seed);
      const Dictionary& dictionary = words.dictionary();
      for (const Strategy<Word>& strategy : {word::Tuned(), Strategies().back()}) {
        const auto index = strategy.prepare(dictionary, {});
        const auto searcher = index->NewSearcher();
        for (uint32_t i = 0; i < 8; ++i) {
          const Query<Word> query = words.NextQuery();
          const Answer moves = WordOracle::Moves(dictionary, query);
          ASSERT_TRUE(Solves(*searcher, dictionary, query, moves)) << "seed " << seed;
          ASSERT_TRUE(Solves(*searcher, dictionary, query, moves, i)) << "seed " << seed;
        }
      }
    }
  });
}

TEST(WordTuned, EndsAtAnyDeadEnd) {
  // "cat" and "cot" share a bucket with the dead ends "cut" and "cit"; "bat" and "dot" are two
  // more.
  const Dictionary dictionary({"bat", "cat", "cit", "cot", "cut", "dot", "emu"}, 3);
  const auto index = word::Tuned().prepare(dictionary, {});
  for (const std::string& start : dictionary.words()) {
    for (const std::string& goal : dictionary.words()) {
      EXPECT_TRUE(Solves<Word>(*index->NewSearcher(), dictionary, {start, goal},
                               WordOracle::Moves(dictionary, {start, goal})));
    }
  }
}

// Every ladder from some starts, listed or not.
void ExpectAllGoals(const char* strategy, const Dictionary& dictionary, uint64_t seed) {
  datasets::Random random(seed);
  std::vector<std::string> starts(12);
  for (size_t i = 0; i < starts.size(); ++i) {
    starts[i] = random.Pick(dictionary.words());
    if (i % 3 == 0) starts[i].back() = '!';
  }
  const auto index = FindStrategy<Word>(strategy).prepare(dictionary, {});
  const auto searcher = index->NewSearcher();
  const WordOracle oracle(dictionary);
  for (const std::string& start : starts) {
    const std::vector<Answer> moves = dictionary.Contains(start)
                                          ? oracle.MovesFrom(start)
                                          : WordOracle(dictionary, {start}).MovesFrom(start);
    for (size_t goal = 0; goal < dictionary.words().size(); ++goal) {
      Query<Word> query = {start, oracle.words()[goal]};
      if (goal % 2 == 0) std::swap(query.start, query.goal);
      ASSERT_TRUE(Solves(*searcher, dictionary, query, moves[goal])) << "seed " << seed;
    }
  }
}

TEST(WordTuned, ClimbsOutOfWhatWasPeeled) {
  for (uint64_t seed = 0; seed < 12; ++seed) {
    // Families of words, with keys of one limb or two, and then most corners of a cube.
    const size_t length = seed % 3 == 1 ? 14 : 7;
    std::vector<std::string> words = datasets::GenerateWindingWords(300, length, seed);
    if (datasets::Random random(seed); seed % 3 == 2) {
      words.assign(350, std::string(length, 'a'));
      for (std::string& word : words)
        std::ranges::generate(word, [&] { return 'a' + random.Below(2); });
    }
    const Dictionary dictionary(words, length);
    Meter meter;
    const word::SearchGraph graph(dictionary, meter);
    uint32_t longest = 0;
    for (uint32_t node = 0; node < dictionary.words().size(); ++node) {
      longest = std::max(longest, graph.Climb(node));
      if (graph.Climb(node) > 0) continue;
      for (const uint32_t next : graph.rows().Neighbours(node))
        EXPECT_EQ(graph.Climb(next), 0U) << "a row of the core leads out of it";
    }
    EXPECT_GT(longest, 2) << "seed " << seed;
    ExpectAllGoals("tuned", dictionary, seed);
  }
}

TEST(WordTuned, ReadsNoRowForADirectLadder) {
  const Dictionary dictionary({"bat", "cag", "cat", "cog", "cot", "cut", "dog", "hat"}, 3);
  const auto index = word::Tuned().prepare(dictionary, {});
  Path<Word> path;
  const Result result = index->NewSearcher()->Solve({"hut", "cog"}, {}, path);
  EXPECT_THAT(path, ElementsAre("hut", testing::AnyOf("cut", "hat"), testing::_, "cog"));
  EXPECT_EQ(result.counters.stored, 0);
}

TEST(WordLabels, LeaveTheFringeThroughEitherPortal) {
  for (uint64_t seed = 0; seed < 3; ++seed) {
    const Dictionary dictionary(datasets::GenerateWindingWords(1500, 7, seed), 7);
    Meter meter;
    const word::Graph graph(dictionary, meter);
    const word::Fringe fringe(graph, word::Components(graph, meter), meter);
    EXPECT_TRUE(std::ranges::any_of(
        fringe.exits, [](const auto& exits) { return exits[0].needed && exits[1].needed; }));
    EXPECT_TRUE(
        std::ranges::any_of(fringe.exits, [](const auto& exits) { return !exits[0].needed; }));
    ExpectAllGoals("labels", dictionary, seed);
  }
}

TEST(WordIndex, NeedsNoSearchBetweenComponents) {
  const Dictionary dictionary = Generated(1500);
  const WordOracle oracle(dictionary);
  const std::vector<Answer> moves = oracle.MovesFrom(oracle.words()[0]);
  ASSERT_GT(std::count(moves.begin(), moves.end(), std::nullopt), 100);
  for (const char* strategy : {"tuned", "astar", "labels"}) {
    // The others look for a direct ladder first, which takes up to nine look-ups.
    const uint64_t most_work = std::string(strategy) == "astar" ? 0 : 9;
    const auto index = FindStrategy<Word>(strategy).prepare(dictionary, {});
    Path<Word> path;
    for (size_t goal = 1; goal < moves.size(); ++goal) {
      const Result result =
          index->NewSearcher()->Solve({oracle.words()[0], oracle.words()[goal]}, {}, path);
      ASSERT_EQ(result.verdict, moves[goal] ? Verdict::kFound : Verdict::kUnreachable);
      ASSERT_TRUE(moves[goal] || result.work <= most_work) << strategy;
    }
  }
}

TEST(WordAStar, TakesLinearWorkOnACliqueWhoseOnlyWayOutIsADetour) {
  std::vector<std::string> words = {"ab丁", "cb丁", "cbz"};
  for (char32_t letter = 0x4E00; letter < 0x4E00 + 5000; ++letter)
    utf8::Append(letter, words.emplace_back("aa"));
  const Dictionary dictionary(words, 3);
  const auto index = FindStrategy<Word>("astar").prepare(dictionary, {});
  Path<Word> path;
  const Result result = index->NewSearcher()->Solve({"aa一", "cdz"}, {}, path);
  EXPECT_EQ(result.moves, 5);
  EXPECT_GT(result.counters.expanded, 4990);
  EXPECT_LT(result.counters.generated, 2 * words.size());
}

// On graphs this large, the searches of low hubs ask the labels of high ones.
TEST(WordLabels, AgreeWithASearchWhereTheyAreBuiltWithACover) {
  const size_t length = datasets::WindingLength(6000);
  const Dictionary dictionary(datasets::GenerateWindingWords(6000, length, 5), length);
  const auto labels = FindStrategy<Word>("labels").prepare(dictionary, {.threads = 2});
  const auto csr = FindStrategy<Word>("bidirectional_csr").prepare(dictionary, {});
  const auto asked = labels->NewSearcher();
  const auto searched = csr->NewSearcher();
  datasets::Random random(1);
  for (Path<Word> path; const std::string& start : dictionary.words()) {
    // A goal nearby has a low hub, and a far one has a high hub.
    if (searched->Solve({start, random.Pick(dictionary.words())}, {}, path).verdict !=
        Verdict::kFound)
      continue;
    for (const size_t moves : {random.Below(std::min<size_t>(8, path.size())), path.size() - 1})
      ASSERT_TRUE(Solves<Word>(*asked, dictionary, {start, path[moves]}, moves));
  }
}

TEST(WordLabels, AgreeWithTheOracleOnSampledHubsOnEveryVectorTarget) {
  uint64_t seed = 0;
  ForEachVectorTarget([&] {
    const size_t length = datasets::WindingLength(1200);
    for (const Dictionary& dictionary :
         {Dictionary(datasets::GenerateWindingWords(1200, length, ++seed), length),
          Dictionary(datasets::GenerateWords({1200, 3, 1000, seed}), 3)}) {
      const WordOracle oracle(dictionary);
      const auto index = FindStrategy<Word>("labels").prepare(dictionary, {.threads = 2});
      const auto searcher = index->NewSearcher();
      for (size_t start = 0; start < 1200; start += 150) {
        const std::vector<Answer> moves = oracle.MovesFrom(oracle.words()[start]);
        for (size_t goal = start % 7; goal < 1200; goal += 23) {
          ASSERT_TRUE(Solves<Word>(*searcher, dictionary,
                                   {oracle.words()[start], oracle.words()[goal]}, moves[goal]));
        }
      }
    }
  });
}

TEST(WordLabels, UnpackAnyRangeOfAnyWidthOnEveryVectorTarget) {
  constexpr size_t kSize = 70;
  ForEachVectorTarget([] {
    internal::Array<uint32_t> room;
    for (unsigned bits = 1; bits <= 32; ++bits) {
      word::PackedArray packed(kSize, bits);
      std::vector<uint32_t> numbers;
      for (uint32_t i = 0; i < kSize; ++i)
        packed.Set(i, numbers.emplace_back(~(i * 0x9E3779B1U) >> (32 - bits)));
      for (size_t first = 0; first < kSize; ++first) {
        for (const size_t end : {first + 1, (first + kSize + 1) / 2, kSize}) {
          ASSERT_TRUE(std::ranges::equal(packed.Unpack(first, end, room),
                                         std::span(numbers).subspan(first, end - first)))
              << bits << " bits from " << first << " to " << end;
        }
      }
    }
  });
}

TEST(WordLabels, TakeAChainOfFortyThousandWordsInNearlyLinearWork) {
  const Dictionary dictionary = Chain(40'000);
  Meter meter;
  const word::LabelIndex index(dictionary, meter);
  EXPECT_LT(meter.work(), 5'000U * 40'000);
  Path<Word> path;
  const Query<Word> ends = {dictionary.words().front(), dictionary.words().back()};
  EXPECT_EQ(word::ByIds<word::LabelRouter>(index).Search(ends, meter, path), Verdict::kFound);
  EXPECT_EQ(path, dictionary.words());
}

TEST(Dictionary, KeepsDistinctWordsOfItsLengthInOrder) {
  const Dictionary dictionary({"tür", "at", "cat", "tür", "cats", "act"}, 3);
  EXPECT_THAT(dictionary.words(), ElementsAre("tür", "cat", "act"));
  EXPECT_EQ(dictionary.alphabet(), U"acrtü");
  for (const char* broken : {"\xC3", "\x80", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    EXPECT_THROW(Dictionary({broken}, 1), std::invalid_argument);
  }
}

TEST(WordRoute, IsCheckedMoveByMove) {
  const Dictionary dictionary({"cot", "cog"}, 3);
  const Query<Word> query = {"cat", "dog"};
  EXPECT_TRUE(IsRoute<Word>(dictionary, query, {"cat", "cot", "cog", "dog"}));
  EXPECT_FALSE(IsRoute<Word>(dictionary, query, {"cat", "cot", "dot", "dog"}));
  EXPECT_FALSE(IsRoute<Word>(dictionary, query, {"cat", "cog", "dog"}));
  EXPECT_FALSE(IsRoute<Word>(dictionary, query, {"cat", "cot", "cog"}));
  EXPECT_FALSE(IsRoute<Word>(dictionary, query, {}));
}

}  // namespace
}  // namespace hops::test
