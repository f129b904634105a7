// Internal. Looks for a ladder that changes each differing letter once, and no other. None can be
// shorter. Between near words that takes a few look-ups, which is less than starting a search.
#pragma once

#include <cstdint>
#include <vector>

#include "hops/word/tuned/lexicon.h"

namespace hops::word {

// Each further letter doubles the words to look up, and makes such a ladder rarer.
inline constexpr uint32_t kMostDirectMoves = 3;

// Appends the words between two keys of one limb that differ in `moves` letters. It works from
// `to`, so that they come in order.
template <uint32_t kMoves = kMostDirectMoves>
bool FindDirectLadder(const Lexicon& lexicon, uint64_t from, uint64_t to, uint32_t moves,
                      Meter& meter, std::vector<uint32_t>& between) {
  if constexpr (kMoves > 1) {
    if (moves < kMoves)
      return FindDirectLadder<kMoves - 1>(lexicon, from, to, moves, meter, between);
    meter.Expand();
    for (uint64_t left = from ^ to; left != 0;) {
      const uint64_t change = left & lexicon.packing().LowestField(left);
      left ^= change;
      const uint64_t next = to ^ change;
      meter.Generate();
      const uint32_t word = lexicon.Find(&next);
      if (word == kNoWord ||
          !FindDirectLadder<kMoves - 1>(lexicon, from, next, kMoves - 1, meter, between))
        continue;
      between.push_back(word);
      return true;
    }
  }
  return kMoves == 1;
}

}  // namespace hops::word
