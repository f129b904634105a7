#include "hops/word/tuned/tuned.h"

#include <algorithm>
#include <array>

namespace hops::word {

Verdict TunedRouter::Route(const Ends& ends, Meter& meter, std::vector<uint32_t>& route) {
  if (!graph_.Joins(ends.sources(), ends.targets())) return Verdict::kUnreachable;
  // In smaller or sparser graphs, the first pass costs about as much as it saves.
  if (!graph_.renumbered() && ends.sources().size() == 1 && ends.targets().size() == 1) {
    const Lexicon& lexicon = graph_.lexicon();
    const uint32_t differing =
        lexicon.packing().Distance(lexicon.key(ends.sources()[0]), lexicon.key(ends.targets()[0]));
    const Verdict verdict = Pass(ends, differing + 1, meter, route);
    if (verdict != Verdict::kUnreachable) return verdict;
  }
  return Pass(ends, std::nullopt, meter, route);
}

Verdict TunedRouter::Pass(const Ends& ends, std::optional<uint32_t> bound, Meter& meter,
                          std::vector<uint32_t>& route) {
  forest_.Clear();
  std::array<Side, 2> sides = {Start(0, ends.sources())};
  for (const uint32_t target : ends.targets()) {
    if (!forest_.Holds(graph_.NodeOf(target))) continue;
    route.push_back(target);
    return Verdict::kFound;
  }
  sides[1] = Start(1, ends.targets());
  meter.Store(forest_.size);

  const uint32_t halving = graph_.steps_a_move() - 1;
  while (sides[0].frontier() > 0 && sides[1].frontier() > 0) {
    const uint32_t at_least = ((sides[0].depth + sides[1].depth) >> halving) + 1;
    if (bound && at_least > *bound) break;
    if (at_least + ends.extra_moves() > meter.limits().max_moves) return Verdict::kNoneWithinMoves;
    meter.ProveAtLeast(at_least + ends.extra_moves());

    const int near = sides[1].frontier() < sides[0].frontier() ? 1 : 0;
    // A level is narrowed only when its turn comes, as the last one's never does.
    if (bound && (sides[near].depth & halving) == 0) {
      const uint32_t left = *bound - (sides[near].depth >> halving);
      const uint32_t other_end = near == 0 ? ends.targets()[0] : ends.sources()[0];
      if (left < graph_.lexicon().packing().length())
        NarrowLevel(graph_.lexicon(), forest_, sides[near], other_end, left);
    }
    const bool climbing = sides[1 - near].depth < climbs_[1 - near];
    const Bridge bridge = GrowLevel(graph_.rows(), forest_, sides[near], sides[1 - near], meter,
                                    climbing ? &graph_.descents() : nullptr);
    if (bridge.near != kNoWord) {
      forest_.Climb(near == 0 ? bridge.near : bridge.far, route);
      std::reverse(route.begin(), route.end());
      forest_.Climb(near == 0 ? bridge.far : bridge.near, route);
      for (uint32_t& node : route) node = graph_.WordOf(node);
      return Verdict::kFound;
    }
  }
  return Verdict::kUnreachable;
}

Side TunedRouter::Start(int side, const std::vector<uint32_t>& words) {
  roots_.clear();
  climbs_[side] = 0;
  for (const uint32_t word : words)
    climbs_[side] = std::max(climbs_[side], graph_.Climb(roots_.emplace_back(graph_.NodeOf(word))));
  return forest_.Start(side, roots_);
}

}  // namespace hops::word
