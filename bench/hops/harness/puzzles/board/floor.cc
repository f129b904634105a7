#include "hops/harness/puzzles/board/floor.h"

#include <memory>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hops/harness/puzzles/board/floor.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hops::harness::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

uint32_t Sum(const uint32_t* values, size_t count) {
  const hn::ScalableTag<uint32_t> d;
  const size_t lanes = hn::Lanes(d);
  auto even = hn::Zero(d);
  auto odd = hn::Zero(d);
  size_t i = 0;
  for (; i + 2 * lanes <= count; i += 2 * lanes) {
    even = hn::Add(even, hn::LoadU(d, values + i));
    odd = hn::Add(odd, hn::LoadU(d, values + i + lanes));
  }
  uint32_t sum = hn::GetLane(hn::SumOfLanes(d, hn::Add(even, odd)));
  for (; i < count; ++i) sum += values[i];
  return sum;
}

}  // namespace hops::harness::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hops::harness {

HWY_EXPORT(Sum);

Job ReadBoardOnce(const Workload<Board>& workload, const Limits&) {
  const std::vector<uint32_t>& jumps = workload.input.jumps();
  const auto sum = std::make_shared<uint32_t>();
  return {[&jumps, sum](Meter& meter) {
            *sum = HWY_DYNAMIC_DISPATCH(Sum)(jumps.data(), jumps.size());
            meter.Generate(jumps.size());
          },
          [&jumps, sum] {
            if (*sum != std::accumulate(jumps.begin(), jumps.end(), 0U))
              throw WrongAnswer("not every square was read");
          },
          workload.queries.size()};
}

}  // namespace hops::harness
#endif
