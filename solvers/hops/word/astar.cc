#include "hops/word/astar.h"

#include <algorithm>

namespace hops::word {

Verdict AStarRouter::Route(const Ends& ends, Meter& meter, std::vector<uint32_t>& route) {
  if (!graph_.Joins(ends.sources(), ends.targets())) return Verdict::kUnreachable;
  if (++query_ == 0) {
    std::fill(visits_.begin(), visits_.end(), Visit());
    query_ = 1;
  }
  for (std::vector<Open>& stack : open_) stack.clear();
  for (const uint32_t source : ends.sources()) Reach(source, 0, kNoWord, ends, meter);

  for (uint32_t bound = 0; bound < open_.size(); ++bound) {
    while (!open_[bound].empty()) {
      const Open open = open_[bound].back();
      open_[bound].pop_back();
      if (open.moves != visits_[open.word].moves) continue;  // Reached more cheaply since.
      if (bound + ends.extra_moves() > meter.limits().max_moves) return Verdict::kNoneWithinMoves;
      meter.ProveAtLeast(bound + ends.extra_moves());
      if (open.moves == bound) {  // Nothing is left to estimate: a target.
        for (uint32_t word = open.word; word != kNoWord; word = visits_[word].parent) {
          route.push_back(word);
        }
        std::reverse(route.begin(), route.end());
        return Verdict::kFound;
      }
      meter.Expand();
      const auto reach_all = [&](uint32_t node) {
        meter.Generate(graph_.rows().Neighbours(node).size());
        for (const uint32_t next : graph_.rows().Neighbours(node)) {
          Reach(next, open.moves + 1, open.word, ends, meter);
        }
      };
      if (graph_.steps_a_move() == 1) {
        reach_all(open.word);
      } else {
        // A bucket is read again only from a nearer word, or a large one would take quadratic time.
        for (const uint32_t bucket : graph_.rows().Neighbours(open.word)) {
          Visit& visit = visits_[bucket];
          if (visit.query == query_ && visit.moves <= open.moves) continue;
          visit = {query_, open.moves};
          reach_all(bucket);
        }
      }
    }
  }
  return Verdict::kUnreachable;
}

void AStarRouter::Reach(uint32_t word, uint32_t moves, uint32_t parent, const Ends& ends,
                        Meter& meter) {
  Visit& visit = visits_[word];
  if (visit.query == query_ && visit.moves <= moves) return;
  if (visit.query != query_) meter.Store();
  visit = {query_, moves, parent};
  const uint32_t bound = moves + ends.LeastMoves(word);
  if (bound >= open_.size()) open_.resize(bound + 1);
  open_[bound].push_back({word, moves});
}

}  // namespace hops::word
