#include "hops/word/tuned/lexicon.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <stdexcept>

#include "hops/support/parallel.h"
#include "hops/word/tuned/counting_sort.h"

namespace hops::word {
namespace {

constexpr size_t kMaxWords = size_t{1} << 30;
constexpr unsigned kMaxDigitBits = 11;

Array<uint64_t> PackAll(const Dictionary& dictionary, const Packing& packing, unsigned threads) {
  constexpr size_t kChunk = 1 << 16;
  const std::vector<std::string>& words = dictionary.words();
  Array<uint64_t> keys(words.size() * packing.limbs());
  internal::ParallelFor(threads, words.size() / kChunk + 1, [&](size_t chunk, unsigned) {
    const size_t end = std::min(words.size(), (chunk + 1) * kChunk);
    for (size_t i = chunk * kChunk; i < end; ++i)
      packing.Pack(words[i], &keys[i * packing.limbs()]);
  });
  return keys;
}

// Sorts one-limb keys by all but their first letter.
void SortShortTails(const Packing& packing, Meter& meter, Array<uint64_t>& keys,
                    Array<uint64_t>& spare) {
  const unsigned bits = packing.field(0).shift;
  for (unsigned passes = (bits + kMaxDigitBits - 1) / kMaxDigitBits, shift = 0; passes > 0;
       --passes) {
    meter.Spend(keys.size());
    const unsigned width = (bits - shift) / passes;
    const uint64_t mask = (uint64_t{1} << width) - 1;
    CountingSort(
        keys.size(), mask + 1, meter.limits().threads,
        [from = keys.data(), shift, mask](size_t i) { return from[i] >> shift & mask; },
        [from = keys.data(), to = spare.data()](size_t i, uint32_t rank) { to[rank] = from[i]; });
    keys.swap(spare);
    shift += width;
  }
}

// The same for longer keys, which a few comparisons tell apart sooner than a pass for each digit.
void SortLongTails(const Packing& packing, Meter& meter, Array<uint64_t>& keys,
                   Array<uint64_t>& spare) {
  meter.Spend(keys.size() * Meter::kProbeWork);
  const size_t limbs = packing.limbs();
  const uint64_t tail = ~packing.field(0).mask;
  std::vector<const uint64_t*> order(keys.size() / limbs);
  for (size_t i = 0; i < order.size(); ++i) order[i] = &keys[i * limbs];
  std::sort(order.begin(), order.end(), [&](const uint64_t* a, const uint64_t* b) {
    if ((*a & tail) != (*b & tail)) return (*a & tail) < (*b & tail);
    return std::lexicographical_compare(a + 1, a + limbs, b + 1, b + limbs);
  });
  for (size_t i = 0; i < order.size(); ++i) std::copy_n(order[i], limbs, &spare[i * limbs]);
  keys.swap(spare);
}

}  // namespace

Lexicon::Lexicon(const Dictionary& dictionary, Meter& meter, Array<uint32_t>& by_tail)
    : packing_(dictionary) {
  const size_t words = dictionary.words().size();
  if (words > kMaxWords) throw std::length_error("a dictionary has at most 2^30 words");
  const size_t limbs = packing_.limbs();
  meter.Spend(words * limbs);
  Array<uint64_t> packed = PackAll(dictionary, packing_, meter.limits().threads);
  keys_.resize(packed.size());
  (limbs == 1 ? SortShortTails : SortLongTails)(packing_, meter, packed, keys_);

  by_tail.resize(words);
  CountingSort(
      words, packing_.letters(), meter.limits().threads,
      [from = packed.data(), limbs, shift = packing_.field(0).shift](size_t i) {
        return from[i * limbs] >> shift;
      },
      [from = packed.data(), to = keys_.data(), ids = by_tail.data(), limbs](size_t i,
                                                                             uint32_t id) {
        ids[i] = id;
        to[id * limbs] = from[i * limbs];
        for (size_t limb = 1; limb < limbs; ++limb) to[id * limbs + limb] = from[i * limbs + limb];
      });
  FillSlots(static_cast<uint32_t>(words));
}

void Lexicon::FillSlots(uint32_t words) {
  // Letters are far from uniform, so slots should be many, but never above a few hundred KiB or
  // a byte a word.
  const unsigned word_bits = std::bit_width(words);
  const unsigned wanted = word_bits <= 16 ? word_bits + 2 : std::max(18U, word_bits - 3);
  const unsigned key_bits = packing_.field(0).shift + packing_.bits();
  const unsigned slot_bits = std::min(key_bits, wanted);
  slot_shift_ = key_bits - slot_bits;
  slots_.assign((size_t{1} << slot_bits) + 1, 0);
  for (uint32_t id = 0; id < words; ++id) slots_[(*key(id) >> slot_shift_) + 1] = id + 1;
  std::partial_sum(slots_.begin(), slots_.end(), slots_.begin(),
                   [](uint32_t before, uint32_t own) { return std::max(before, own); });
}

uint32_t Lexicon::FindLong(const uint64_t* wanted, uint32_t first, uint32_t count) const {
  const size_t limbs = packing_.limbs();
  for (uint32_t end = first + count; first < end;) {
    const uint32_t middle = first + (end - first) / 2;
    const auto [ours, theirs] = std::mismatch(wanted, wanted + limbs, key(middle));
    if (ours == wanted + limbs) return middle;
    if (*ours < *theirs) {
      end = middle;
    } else {
      first = middle + 1;
    }
  }
  return kNoWord;
}

// In two loops, as a string would otherwise wait for the stores of its letters.
void Lexicon::AppendWords(std::span<const uint32_t> nodes, Path<Word>& path) const {
  const uint32_t words = size();
  for (const uint32_t node : nodes) __builtin_prefetch(key(std::min(node, words - 1)));
  if (packing_.limbs() > 1) {
    for (const uint32_t node : nodes) {
      if (node < words) path.push_back(packing_.Spell(key(node)));
    }
    return;
  }
  constexpr size_t kAtOnce = 32;
  constexpr size_t kShort = 15;
  char text[kAtOnce * Packing::kMostBytesALimb + kShort];
  while (!nodes.empty()) {
    const auto some = nodes.first(std::min(kAtOnce, nodes.size()));
    nodes = nodes.subspan(some.size());
    std::array<char*, kAtOnce + 1> ends;
    size_t count = 0;
    ends[0] = text;
    for (const uint32_t node : some) {
      if (node >= words) continue;
      ends[count + 1] = packing_.SpellLimb(keys_[node], ends[count]);
      ++count;
    }
    for (size_t i = 0; i < count; ++i) {
      // A copy of a fixed size needs no call, and a string this short needs no memory.
      if (const size_t bytes = ends[i + 1] - ends[i]; bytes <= kShort) {
        path.emplace_back(ends[i], ends[i] + kShort).erase(bytes);
      } else {
        path.emplace_back(ends[i], bytes);
      }
    }
  }
}

void Lexicon::FindNeighbours(uint64_t* key, Packing::Strangers strangers,
                             std::vector<uint32_t>& ids) const {
  if (strangers.count > 1) return;
  for (size_t position = 0; position < packing_.length(); ++position) {
    // A letter that no listed word has must be the one that changes.
    if (strangers.count == 1 && position != strangers.position) continue;
    const Packing::Field& field = packing_.field(position);
    const uint64_t original = key[field.limb];
    for (uint64_t rank = 0; rank < packing_.letters(); ++rank) {
      key[field.limb] = (original & ~field.mask) | rank << field.shift;
      if (const uint32_t id = Find(key); id != kNoWord) ids.push_back(id);
    }
    key[field.limb] = original;
  }
}

}  // namespace hops::word
