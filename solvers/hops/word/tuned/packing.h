// Internal. Words as numbers: each letter is its rank in the alphabet, in as few bits as that
// takes.
//
// A key is one or more 64-bit limbs, first letter highest, so keys sort as their words do. No
// letter straddles two limbs.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "hops/word.h"

namespace hops::word {

class Packing {
 public:
  // Where in a key one position's letter lies.
  struct Field {
    size_t limb;
    unsigned shift;
    uint64_t mask;  // In place, not shifted down.
  };

  // The letters of a word that are not in the alphabet, and so were packed as rank 0.
  struct Strangers {
    size_t count = 0;
    size_t position = 0;  // Of the last.
  };

  Packing() = default;
  explicit Packing(const Dictionary& dictionary);

  // `word` is valid UTF-8 of the dictionary's length.
  Strangers Pack(std::string_view word, uint64_t* key) const {
    if (limbs_ > 1 || word.size() != length()) return PackAny(word, key);
    uint64_t packed = 0;
    uint8_t ranks = 0;
    for (const char letter : word) {
      const uint8_t rank = ascii_rank_[static_cast<uint8_t>(letter)];
      packed = packed << bits_ | rank;
      ranks |= rank;
    }
    if (ranks == kStranger) return PackAny(word, key);
    *key = packed;
    return {};
  }

  std::string Spell(const uint64_t* key) const;
  // The same for a key of one limb. It returns the word's end, and may write up to this many bytes.
  static constexpr size_t kMostBytesALimb = 64 * 4;
  char* SpellLimb(uint64_t key, char* text) const {
    const Spelling* const spellings = spellings_.data();
    const unsigned bits = bits_;
    const uint64_t mask = fields_.back().mask;
    for (size_t shift = length() * bits; shift > 0;) {
      const Spelling& letter = spellings[key >> (shift -= bits) & mask];
      std::memcpy(text, letter.bytes, sizeof letter.bytes);
      text += letter.width;
    }
    return text;
  }

  // In how many letters two keys differ.
  uint32_t Distance(const uint64_t* a, const uint64_t* b) const {
    uint32_t differing = DistanceInLimb(*a, *b);
    for (size_t limb = 1; limb < limbs_; ++limb) differing += DistanceInLimb(a[limb], b[limb]);
    return differing;
  }

  // The mask of the lowest field of a limb that is not 0.
  uint64_t LowestField(uint64_t limb) const {
    const uint64_t top = Marks(limb) & -Marks(limb);
    return (top << 1) - (top >> (bits_ - 1));
  }

  const Field& field(size_t position) const { return fields_[position]; }
  size_t length() const { return fields_.size(); }
  size_t letters() const { return alphabet_.size(); }
  size_t limbs() const { return limbs_; }
  unsigned bits() const { return bits_; }

 private:
  static constexpr uint8_t kStranger = 0xFF;

  struct Spelling {
    char bytes[4];
    uint32_t width;
  };

  // The top bit of each field that is not 0. The sum carries into it if any other bit is set.
  uint64_t Marks(uint64_t limb) const {
    return (((limb & low_bits_) + low_bits_) | limb) & top_bits_;
  }
  uint32_t DistanceInLimb(uint64_t a, uint64_t b) const { return std::popcount(Marks(a ^ b)); }

  Strangers PackAny(std::string_view word, uint64_t* key) const;

  std::u32string alphabet_;
  std::vector<Spelling> spellings_;  // By rank.
  std::array<uint8_t, 128> ascii_rank_;
  std::vector<uint32_t> rank_;  // By code point, plus one; 0 for a stranger.
  unsigned bits_;
  size_t limbs_;
  uint64_t top_bits_ = 0;  // The highest bit of each field of a limb.
  uint64_t low_bits_ = 0;  // All their other bits.
  std::vector<Field> fields_;
};

}  // namespace hops::word
