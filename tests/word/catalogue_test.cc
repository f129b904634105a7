#include "hops/datasets/catalogue.h"

#include <gtest/gtest.h>

#include <numeric>
#include <set>

#include "hops/datasets/support/digest.h"
#include "hops/datasets/word/generate.h"
#include "hops/datasets/word/reference.h"
#include "hops/datasets/word/workload.h"
#include "hops/word_graph.h"
#include "tests/word/oracle.h"

namespace hops::test {
namespace {

TEST(WordReference, AgreesWithTheOracle) {
  for (uint64_t seed = 0; seed < 500; ++seed) {
    RandomWords words(seed);
    const datasets::WordReference reference(words.dictionary());
    const Query<Word> query = words.NextQuery();
    ASSERT_EQ(reference.Moves(query), WordOracle::Moves(words.dictionary(), query)) << seed;
    Meter meter;
    const WordGraph graph(words.dictionary(), meter);
    ASSERT_EQ(reference.Distances(), graph.Distances(meter)) << seed;
    ASSERT_EQ(reference.Component().size(), graph.Measure(meter).largest_component) << seed;
  }
}

TEST(WordWorkload, ChecksPathsAsTheRulesDo) {
  const Query<Word> query = {"cat", "dog"};
  const auto workload = datasets::WordWorkload(Dictionary({"cot", "cog"}, 3), {query});
  EXPECT_EQ(workload.answers, std::vector<Answer>{3});
  EXPECT_TRUE(workload.is_route(workload.input, query, {"cat", "cot", "cog", "dog"}));
  EXPECT_FALSE(workload.is_route(workload.input, query, {"cat", "cot", "dot", "dog"}));
}

TEST(WordWorkload, DrawsEachConnectedPairOnce) {
  const auto workload =
      datasets::WordWorkload(Dictionary({"cat", "cot", "cog", "zzz"}, 3), datasets::Pairs::kFar, 1);
  std::multiset<std::string> pairs;
  for (const auto& query : workload.fresh.draw(workload.input, 1, 100))
    pairs.insert(query.start + query.goal);
  EXPECT_EQ(pairs, (std::multiset<std::string>{"catcog", "catcot", "cogcat", "cogcot", "cotcat",
                                               "cotcog"}));
}

// A race's estimates rest on this.
TEST(WordWorkload, KnowsWhatBreadthFirstSearchExpands) {
  const auto recipe = datasets::WordRecipe::For(2000, datasets::Density::kSparse);
  const Dictionary dictionary(datasets::GenerateWords(recipe), recipe.length);
  const auto drawn = datasets::WordWorkload(dictionary, datasets::Pairs::kFar, 1);
  const auto queries = drawn.fresh.draw(dictionary, 1, 2000);
  const auto index = FindStrategy<Word>("csr").prepare(dictionary, {});
  const auto searcher = index->NewSearcher();
  Path<Word> path;
  double actual = 0;
  for (const auto& query : queries) {
    const Counters counters = searcher->Solve(query, {}, path).counters;
    actual += static_cast<double>(counters.expanded) / 2000;
  }
  for (const auto& workload : {drawn, datasets::WordWorkload(dictionary, queries)}) {
    std::vector<uint64_t> sample;
    for (uint64_t seed = 0; seed < 250; ++seed) {
      const auto swept = workload.fresh.sweep(dictionary, seed);
      for (const auto& counted : swept) sample.push_back(counted.counters.expanded);
    }
    EXPECT_NEAR(std::reduce(sample.begin(), sample.end(), 0.0) / static_cast<double>(sample.size()),
                actual, 0.06 * actual);
  }
}

TEST(WordCatalogue, HasItsPinnedBytesAndTheKindOfPairsThatItNames) {
  int loaded = 0;
  for (const Tier tier : {Tier::kSmoke, Tier::kStandard}) {
    for (const Dataset<Word>& dataset : WordCatalogue(tier)) {
      if (dataset.size == 0 || dataset.size > 10'000) continue;
      SCOPED_TRACE(dataset.name);
      const Workload<Word> workload = dataset.load();
      ++loaded;
      EXPECT_EQ(datasets::DigestOf(workload), dataset.digest());
      EXPECT_EQ(workload.input.words().size(), dataset.size);
      for (const Answer answer : workload.answers) {
        EXPECT_EQ(answer.has_value(), dataset.name.find("unreachable") == std::string::npos &&
                                          dataset.name.find("apart") == std::string::npos);
        EXPECT_TRUE(answer == 3U || dataset.name.find("near") == std::string::npos);
      }
    }
  }
  EXPECT_EQ(loaded, 12);
}

TEST(WordCatalogue, RefusesDataThatDiffersFromItsPin) {
  EXPECT_THROW(datasets::Pinned(WordCatalogue(Tier::kSmoke)[0], "0").load(), std::runtime_error);
}

TEST(GenerateWords, RefusesMoreWordsThanThereAre) {
  EXPECT_THROW(datasets::GenerateWords({.words = 700, .length = 2, .spread = 1000}),
               std::invalid_argument);
}

}  // namespace
}  // namespace hops::test
