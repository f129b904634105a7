#include "hops/harness/measure/footprint.h"

#include <benchmark/benchmark.h>
#include <gtest/gtest.h>

#include <memory>
#include <vector>

#include "hops/harness/measure/heap.h"

namespace hops::harness {
namespace {

// The time to fetch what `make` leaves allocated.
double SecondsToFetch(auto make) {
  Footprint::Tally tally;
  const auto kept = [&] {
    const HeapWatch watch(&tally);
    auto made = make();
    benchmark::DoNotOptimize(made.data());  // Or clang leaves the allocation out.
    return made;
  }();
  const Footprint footprint(tally);
  footprint.Fetch();
  return footprint.seconds();
}

TEST(Footprint, HoldsWhatIsKeptInBlocksOfAnySizeAndNothingThatWasFreed) {
  constexpr size_t kBytes = 512 << 10;
  if (benchmark::CPUInfo::Get().caches.empty()) GTEST_SKIP() << "the caches are not known";
  const double one_block = SecondsToFetch([] { return std::vector<char>(kBytes); });
  ASSERT_GT(one_block, 0);
  const double with_scratch = SecondsToFetch([] {
    const std::vector<char> scratch(4 * kBytes);
    benchmark::DoNotOptimize(scratch.data());
    return std::vector<char>(kBytes);
  });
  EXPECT_NEAR(with_scratch / one_block, 1, 0.1);
  const double small_blocks =
      SecondsToFetch([] { return std::vector(kBytes / 1000, std::vector<char>(1000)); });
  EXPECT_GT(small_blocks / one_block, 0.9);
}

}  // namespace
}  // namespace hops::harness
