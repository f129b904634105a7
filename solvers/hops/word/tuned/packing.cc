#include "hops/word/tuned/packing.h"

#include <algorithm>
#include <bit>

#include "hops/support/utf8.h"

namespace hops::word {

Packing::Packing(const Dictionary& dictionary) : alphabet_(dictionary.alphabet()) {
  bits_ = std::bit_width(std::max<size_t>(alphabet_.size(), 2) - 1);
  const size_t per_limb = std::min<size_t>(dictionary.length(), 64 / bits_);
  limbs_ = (dictionary.length() + per_limb - 1) / per_limb;
  const uint64_t mask = (uint64_t{1} << bits_) - 1;
  for (size_t position = 0; position < dictionary.length(); ++position) {
    const auto shift = static_cast<unsigned>((per_limb - 1 - position % per_limb) * bits_);
    fields_.push_back({position / per_limb, shift, mask << shift});
    low_bits_ |= mask >> 1 << shift;
    top_bits_ |= (mask ^ mask >> 1) << shift;
  }

  ascii_rank_.fill(kStranger);
  rank_.resize(alphabet_.empty() ? 0 : alphabet_.back() + 1);
  for (uint32_t rank = 0; rank < alphabet_.size(); ++rank) {
    rank_[alphabet_[rank]] = rank + 1;
    if (alphabet_[rank] < ascii_rank_.size()) ascii_rank_[alphabet_[rank]] = rank;
  }
  for (const std::string& letter : utf8::Letters(alphabet_)) {
    Spelling& spelling = spellings_.emplace_back();
    spelling.width = static_cast<uint32_t>(letter.copy(spelling.bytes, sizeof spelling.bytes));
  }
}

Packing::Strangers Packing::PackAny(std::string_view word, uint64_t* key) const {
  std::fill_n(key, limbs_, 0);
  Strangers strangers;
  for (size_t position = 0, at = 0; position < length(); ++position) {
    const char32_t letter = utf8::Next(word, at);
    if (letter < rank_.size() && rank_[letter] != 0) {
      key[fields_[position].limb] |= uint64_t{rank_[letter] - 1} << fields_[position].shift;
    } else {
      strangers = {strangers.count + 1, position};
    }
  }
  return strangers;
}

std::string Packing::Spell(const uint64_t* key) const {
  std::string word;
  for (const Field& field : fields_)
    utf8::Append(alphabet_[(key[field.limb] & field.mask) >> field.shift], word);
  return word;
}

}  // namespace hops::word
