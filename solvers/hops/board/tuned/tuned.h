// `tuned`, our own: it keeps one bit a square, and picks one of four exact searches by the board's
// jumps and its die. leaps.h, ranges.h, greedy.h and frontier.h give each one's idea and its proof.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "hops/board.h"
#include "hops/board/tuned/greedy.h"
#include "hops/board/tuned/jump_map.h"
#include "hops/board/tuned/leaps.h"
#include "hops/board/tuned/level_search.h"
#include "hops/board/tuned/ranges.h"

namespace hops::board {

class TunedSearch {
 public:
  static constexpr char kCounts[] = "masks of squares";

  struct Prepared {
    Prepared(const Layout& layout, Meter& meter) : map(layout, meter) {
      const double rolls = static_cast<double>(layout.squares()) / layout.die();
      const double rolls_apart = map.jumps() == 0 ? HUGE_VAL : rolls / map.jumps();
      // Leaps visit about every jump; two ends visit about the root of them, but roll by roll.
      if (map.long_ladders() >= kLongLadders &&
          rolls_apart < std::max(kLeapRolls, 4 * std::sqrt(map.long_ladders()))) {
        feet.emplace(map, meter);
      } else if (rolls_apart >= kLeapRolls) {
        list.emplace(map, meter);
      }
    }
    JumpMap map;
    std::optional<JumpList> list;   // Only where leaping pays.
    std::optional<FeetIndex> feet;  // Only where searching from both ends pays.
  };

  explicit TunedSearch(const Prepared& prepared)
      : prepared_(prepared),
        ranges_(prepared.map, prepared.feet ? &*prepared.feet : nullptr),
        frontier_(prepared.map) {}

  Verdict Search(const Query<Board>& query, Meter& meter, Path<Board>& path) {
    const JumpMap& map = prepared_.map;
    if (prepared_.list) return leaps_.Search(*prepared_.list, query, meter, path);
    if (prepared_.feet || map.layout().die() > kMaxMaskDie) {
      return ranges_.Search(query, meter, path);
    }
    if (GreedyIsExact(map, query)) return SearchGreedily(map, query, meter, path);
    return SearchLevels(frontier_, query, meter, path);
  }

 private:
  // Leaping pays where jumps are on average this many highest rolls apart.
  static constexpr double kLeapRolls = 32;
  // With this many, levels grow exponentially, so two ends need only a root of the work of one.
  static constexpr uint32_t kLongLadders = 32;

  const Prepared& prepared_;
  Leaps leaps_;
  Ranges ranges_;
  Frontier frontier_;
};

inline Strategy<Board> Tuned() {
  return MakeStrategy<Board, TunedSearch>(
      "tuned", "dense", "skips the free squares between jumps, or lands on them a word at a time");
}

}  // namespace hops::board
