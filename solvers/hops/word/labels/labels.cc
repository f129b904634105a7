#include "hops/word/labels/labels.h"

#include <algorithm>

namespace hops::word {

Verdict LabelRouter::Route(const Ends& ends, Meter& meter, std::vector<uint32_t>& route) {
  __builtin_prefetch(&index_.label(ends.sources()[0]));
  __builtin_prefetch(&index_.label(ends.targets()[0]));
  if (!index_.graph().Joins(ends.sources(), ends.targets())) return Verdict::kUnreachable;
  if (SharePortal(ends, meter)) return search_.Route(ends, meter, route);
  ListWays(ends.sources(), from_);
  ListWays(ends.targets(), to_);
  Follow(Intersect(meter), route);
  return Verdict::kFound;
}

bool LabelRouter::SharePortal(const Ends& ends, Meter& meter) const {
  meter.Spend(ends.sources().size() * ends.targets().size());
  for (const uint32_t source : ends.sources()) {
    for (const uint32_t target : ends.targets()) {
      if (index_.label(source).first == index_.label(target).first) return true;
    }
  }
  return false;
}

void LabelRouter::ListWays(const std::vector<uint32_t>& words, std::vector<Way>& ways) const {
  ways.clear();
  const auto add = [&](uint32_t word, bool second) {
    const LabelIndex::Label& label = index_.label(word, second);
    if (label.size == 0) return;
    index_.Prefetch(label);
    __builtin_prefetch(&index_.label(label.next));
    ways.push_back({label, word, second, 0});
  };
  for (const uint32_t word : words) {
    add(word, false);
    if (index_.label(word).second != 0) add(word, true);
  }
}

std::array<LabelRouter::Way, 2> LabelRouter::Intersect(Meter& meter) {
  const uint32_t too_far = 2 * (index_.most_steps() + kLargestPiece) + 1;
  if (base_ < 2 * too_far) {  // The base must leave room to subtract an exit's steps.
    base_ = UINT32_MAX - too_far;
    std::fill(steps_.begin(), steps_.end(), base_);
  }
  const uint32_t base = base_ -= too_far;
  uint32_t* const by_hub = steps_.data();
  // Calls visit(i, hub, steps) for each entry of a way's label.
  const auto read = [&](const Way& way, auto visit) {
    meter.Expand();
    meter.Generate(way.label.size);
    const auto hubs = index_.hubs().Unpack(way.label.first, way.label.end(), unpacked_[0]);
    const auto steps = index_.steps().Unpack(way.label.first, way.label.end(), unpacked_[1]);
    const size_t size = way.label.size;
#pragma GCC unroll 4
    for (size_t i = 0; i < size; ++i) visit(i, hubs[i], steps[i]);
  };

  for (const Way& way : from_) {
    const uint32_t portal = base + way.label.steps;
    if (&way == from_.data()) {
      read(way, [=](size_t, uint32_t hub, uint32_t steps) { by_hub[hub] = portal + steps; });
    } else {
      read(way, [=](size_t, uint32_t hub, uint32_t steps) {
        by_hub[hub] = std::min(by_hub[hub], portal + steps);
      });
    }
  }
  uint32_t least = base + too_far;
  Way to = {};
  for (const Way& way : to_) {
    uint32_t limit = least - way.label.steps;
    size_t best = SIZE_MAX;
    read(way, [&](size_t i, uint32_t hub, uint32_t steps) {
      if (by_hub[hub] + steps < limit) [[unlikely]] {
        limit = by_hub[hub] + steps;
        best = i;
      }
    });
    if (best == SIZE_MAX) continue;
    least = limit + way.label.steps;
    to = way;
    to.entry = way.label.first + best;
  }

  const uint64_t hub = index_.hubs()[to.entry];
  for (Way* from = from_.data();; ++from) {
    size_t at = from->label.first;
    for (size_t count = from->label.size; count > 1; count -= count / 2)
      at += index_.hubs()[at + count / 2] <= hub ? count / 2 : 0;
    from->entry = at;
    if (index_.hubs()[at] == hub && base + from->label.steps + index_.steps()[at] == by_hub[hub])
      return {*from, to};
  }
}

void LabelRouter::Follow(const std::array<Way, 2>& ways, std::vector<uint32_t>& route) const {
  const auto& [from, to] = ways;
  const size_t ahead = index_.steps()[from.entry];
  const size_t behind = index_.steps()[to.entry];
  const size_t first_portal = from.label.steps;
  const size_t last_portal = first_portal + ahead + behind;
  route.resize(last_portal + to.label.steps + 1);
  uint32_t* const last = &route.back();
  route.front() = from.word;
  *last = to.word;
  LabelIndex::Walk forwards(index_, from.entry);
  LabelIndex::Walk backwards(index_, to.entry);
  // Both halves in one loop, so that their cache misses overlap.
  for (size_t steps = 1; steps <= std::max(ahead, behind); ++steps) {
    if (steps <= ahead) route[first_portal + steps] = forwards.Step();
    if (steps <= behind) route[last_portal - steps] = backwards.Step();
  }
  for (uint32_t* at = route.data(); at < &route[first_portal]; ++at)
    at[1] = index_.label(*at, from.second).next;
  for (uint32_t* at = last; at > &route[last_portal]; --at)
    at[-1] = index_.label(*at, to.second).next;
}

}  // namespace hops::word
