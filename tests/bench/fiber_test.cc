// A search that is paused does just what it would have done without.
#include "hops/harness/measure/fiber.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "hops/datasets/catalogue.h"

namespace hops::harness {
namespace {

struct Pauser final : Observer {
  void Observe(const Counters& so_far) override {
    seen.push_back(so_far.expanded);
    fiber->Pause();
  }

  Fiber* fiber = nullptr;
  std::vector<uint64_t> seen;
};

TEST(Fiber, APausedSearchGivesTheSameResultAndStopsAtTheSameBudget) {
  const Workload<Word> workload = WordCatalogue(Tier::kSmoke)[0].load();
  for (const char* name : {"plain", "bidirectional_buckets", "csr"}) {
    const auto index = FindStrategy<Word>(name).prepare(workload.input, {});
    const auto solve = [&](const Query<Word>& query, const Limits& limits) {
      Path<Word> path;
      return index->NewSearcher()->Solve(query, limits, path);
    };
    size_t pauses = 0;
    for (const Query<Word>& query : workload.queries) {
      for (const uint64_t budget : {uint64_t{2000}, kNoWorkLimit}) {
        Pauser pauser;
        pauser.work = 300;
        Result paused;
        Fiber fiber([&] { paused = solve(query, {.max_work = budget, .observer = &pauser}); });
        pauser.fiber = &fiber;
        const Result whole = solve(query, {.max_work = budget});
        // Between the slices, other searches run and throw.
        for (; !fiber.ended(); solve(query, {.max_work = 1})) fiber.Resume();
        EXPECT_EQ(paused.verdict, whole.verdict);
        EXPECT_EQ(paused.moves, whole.moves);
        EXPECT_EQ(paused.counters, whole.counters);
        EXPECT_TRUE(std::ranges::is_sorted(pauser.seen));
        pauses += pauser.seen.size();
      }
    }
    EXPECT_GT(pauses, workload.queries.size()) << name;
  }
}

TEST(Fiber, PassesOnWhatItsWorkThrows) {
  Fiber fiber([&] {
    fiber.Pause();
    throw std::logic_error("a bug");
  });
  fiber.Resume();
  EXPECT_FALSE(fiber.ended());
  EXPECT_THROW(fiber.Resume(), std::logic_error);
  EXPECT_TRUE(fiber.ended());
}

}  // namespace
}  // namespace hops::harness
