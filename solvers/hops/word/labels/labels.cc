#include "hops/word/labels/labels.h"

#include <algorithm>

namespace hops::word {

Verdict LabelRouter::Route(const Ends& ends, Meter& meter, std::vector<uint32_t>& route) {
  Via best;
  uint32_t first = 0;
  uint32_t last = 0;
  for (const uint32_t source : ends.sources()) {
    for (const uint32_t target : ends.targets()) {
      const Via via = Intersect(index_.label(source), index_.label(target), meter);
      if (via.steps >= best.steps) continue;
      best = via;
      first = source;
      last = target;
    }
  }
  if (best.steps == Via().steps) return Verdict::kUnreachable;

  // Both halves in one loop, so that their cache misses overlap.
  route.resize(best.steps + 1);
  route.front() = first;
  route.back() = last;
  const uint64_t to_hub = index_.steps()[best.from];
  LabelIndex::Walk forwards(index_, best.from);
  LabelIndex::Walk backwards(index_, best.to);
  for (size_t steps = 1; steps <= std::max(to_hub, best.steps - to_hub); ++steps) {
    if (steps <= to_hub) route[steps] = forwards.Step();
    if (steps <= best.steps - to_hub) route[best.steps - steps] = backwards.Step();
  }
  return Verdict::kFound;
}

LabelRouter::Via LabelRouter::Intersect(Label a, Label b, Meter& meter) {
  index_.Prefetch(a);
  index_.Prefetch(b);
  if (index_.hubs()[a.first] != index_.hubs()[b.first]) return {};
  meter.Expand(2);
  meter.Generate(a.end - a.first + b.end - b.first);

  const uint32_t too_far = 2 * index_.most_steps() + 1;
  if (base_ < too_far) {
    base_ = UINT32_MAX - too_far;
    std::fill(steps_.begin(), steps_.end(), base_);
  }
  const uint32_t base = base_ -= too_far;
  uint32_t* const steps = steps_.data();
  const auto a_hubs = index_.hubs().Unpack(a.first, a.end, unpacked_[0]);
  const auto a_steps = index_.steps().Unpack(a.first, a.end, unpacked_[1]);
#pragma GCC unroll 4
  for (size_t i = 0; i < a_hubs.size(); ++i) steps[a_hubs[i]] = base + a_steps[i];

  const auto b_hubs = index_.hubs().Unpack(b.first, b.end, unpacked_[2]);
  const auto b_steps = index_.steps().Unpack(b.first, b.end, unpacked_[3]);
  uint32_t least = base + too_far;
  size_t to = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < b_hubs.size(); ++i) {
    const uint32_t sum = steps[b_hubs[i]] + b_steps[i];
    if (sum < least) [[unlikely]] {
      least = sum;
      to = i;
    }
  }

  size_t from = 0;
  for (size_t count = a_hubs.size(); count > 1; count -= count / 2)
    from += a_hubs[from + count / 2] <= b_hubs[to] ? count / 2 : 0;
  return {least - base, a.first + from, b.first + to};
}

}  // namespace hops::word
