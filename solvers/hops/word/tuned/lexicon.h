// Internal. The words as sorted keys. A word's id is its place among them.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "hops/support/array.h"
#include "hops/word.h"
#include "hops/word/tuned/packing.h"

namespace hops::word {

using internal::Array;

inline constexpr uint32_t kNoWord = std::numeric_limits<uint32_t>::max();

class Lexicon {
 public:
  Lexicon() = default;
  // Leaves in `by_tail` the ids in the order of their words without the first letter, which the
  // sort passes through anyway.
  Lexicon(const Dictionary& dictionary, Meter& meter, Array<uint32_t>& by_tail);

  // The id of a key, or kNoWord.
  uint32_t Find(const uint64_t* key) const {
    const uint64_t slot = key[0] >> slot_shift_;
    uint32_t first = slots_[slot];
    uint32_t count = slots_[slot + 1] - first;
    if (packing_.limbs() > 1 || count == 0) return FindLong(key, first, count);
    for (; count > 1; count -= count / 2) first += keys_[first + count / 2] <= *key ? count / 2 : 0;
    return keys_[first] == *key ? first : kNoWord;
  }

  // Fills `ids` with the word's own id and returns true or, if it is not listed, with its
  // neighbours' and returns false. `key` is left as it was.
  bool Locate(uint64_t* key, Packing::Strangers strangers, std::vector<uint32_t>& ids) const {
    ids.clear();
    const uint32_t id = strangers.count == 0 ? Find(key) : kNoWord;
    if (id != kNoWord) {
      ids.push_back(id);
    } else {
      FindNeighbours(key, strangers, ids);
    }
    return id != kNoWord;
  }

  // Nodes that are not words are left out.
  void AppendWords(std::span<const uint32_t> nodes, Path<Word>& path) const;

  const uint64_t* key(uint32_t id) const { return &keys_[id * packing_.limbs()]; }
  uint32_t size() const { return slots_.back(); }
  const Packing& packing() const { return packing_; }

 private:
  void FillSlots(uint32_t words);
  uint32_t FindLong(const uint64_t* wanted, uint32_t first, uint32_t count) const;
  void FindNeighbours(uint64_t* key, Packing::Strangers strangers,
                      std::vector<uint32_t>& ids) const;

  Packing packing_;
  Array<uint64_t> keys_;
  Array<uint32_t> slots_;  // The first id for each value of a key's leading bits.
  unsigned slot_shift_ = 0;
};

}  // namespace hops::word
