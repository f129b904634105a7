#include "hops/word/tuned/bucket_list.h"

#include <algorithm>
#include <utility>

#include "hops/support/parallel.h"
#include "hops/word/tuned/counting_sort.h"

namespace hops::word {
namespace {

using Field = Packing::Field;

// A one-limb key travels with its id, so that a pass reads memory in order.
struct [[gnu::packed]] ShortItem {
  static ShortItem Of(const Lexicon& lexicon, uint32_t id) { return {*lexicon.key(id), id}; }

  uint64_t Letter(const Field& field) const { return (key & field.mask) >> field.shift; }
  bool SameBut(const ShortItem& other, const Field& field, size_t) const {
    return ((key ^ other.key) & ~field.mask) == 0;
  }

  uint64_t key;
  uint32_t id;
};

struct LongItem {
  static LongItem Of(const Lexicon& lexicon, uint32_t id) { return {lexicon.key(id), id}; }

  uint64_t Letter(const Field& field) const {
    return (key[field.limb] & field.mask) >> field.shift;
  }
  bool SameBut(const LongItem& other, const Field& field, size_t limbs) const {
    for (size_t limb = 0; limb < limbs; ++limb) {
      const uint64_t ignored = limb == field.limb ? field.mask : 0;
      if (((key[limb] ^ other.key[limb]) & ~ignored) != 0) return false;
    }
    return true;
  }

  const uint64_t* key;
  uint32_t id;
};

// Appends the runs among item(0) to item(count - 1), without a branch that depends on the data.
void AppendRuns(size_t count, auto item, Field field, size_t limbs, BucketList& list) {
  if (count == 0) return;
  const size_t before = list.members.size();
  list.members.resize(before + count);
  uint32_t* const first = list.members.data() + before;
  uint32_t* out = first;
  uint32_t went_on = 0;
  auto current = item(0);
#pragma GCC unroll 2
  for (size_t i = 1; i < count; ++i) {
    const auto next = item(i);
    const uint32_t goes_on = current.SameBut(next, field, limbs) ? 1 : 0;
    *out = current.id | (goes_on ^ 1) * BucketList::kLast;
    out += goes_on | went_on;
    went_on = goes_on;
    current = next;
  }
  *out = current.id | BucketList::kLast;
  out += went_on;

  uint64_t run = 0;  // How many members before this one are in its bucket.
  uint64_t pairs = 0;
  uint64_t buckets = 0;
  for (const uint32_t member : std::span(first, out)) {
    const uint64_t last = member / BucketList::kLast;
    pairs += run;
    buckets += last;
    run = (run + 1) & (last - 1);
  }
  list.members.resize(out - list.members.data());
  list.arcs += 2 * pairs;
  list.buckets += buckets;
}

// One thread's working space.
template <class Item>
class Rotation {
 public:
  // The buckets at all positions but the first, among ids that share their first letter.
  BucketList Find(const Lexicon& lexicon, uint32_t first, uint32_t end) {
    const Packing& packing = lexicon.packing();
    items_.resize(end - first);
    spare_.resize(end - first);
    for (uint32_t id = first; id < end; ++id) items_[id - first] = Item::Of(lexicon, id);
    found_.members.clear();
    found_.arcs = found_.buckets = 0;
    for (size_t position = packing.length() - 1; position > 0; --position) {
      const auto item = [from = items_.data()](size_t i) { return from[i]; };
      AppendRuns(items_.size(), item, packing.field(position), packing.limbs(), found_);
      if (position > 1) SortBy(packing.field(position), packing.letters());
    }
    return found_;  // A copy, so of just the size needed.
  }

 private:
  void SortBy(Field field, size_t letters) {
    if (items_.size() * 8 < letters) {  // Counting would spend its time on empty bins.
      std::stable_sort(items_.begin(), items_.end(), [&](const Item& a, const Item& b) {
        return a.Letter(field) < b.Letter(field);
      });
      return;
    }
    CountingSort(
        items_.size(), letters, 1,
        [from = items_.data(), field](size_t i) { return from[i].Letter(field); },
        [from = items_.data(), to = spare_.data()](size_t i, uint32_t rank) {
          to[rank] = from[i];
        });
    items_.swap(spare_);
  }

  Array<Item> items_;
  Array<Item> spare_;
  BucketList found_;
};

// The ranges of two or more ids that share a first letter, largest first.
std::vector<std::pair<uint32_t, uint32_t>> Blocks(const Lexicon& lexicon) {
  const unsigned shift = lexicon.packing().field(0).shift;
  std::vector<std::pair<uint32_t, uint32_t>> blocks;
  for (uint32_t first = 0, end = 0; first < lexicon.size(); first = end) {
    const uint64_t letter = *lexicon.key(first) >> shift;
    while (end < lexicon.size() && *lexicon.key(end) >> shift == letter) ++end;
    if (end - first > 1) blocks.emplace_back(first, end);
  }
  std::stable_sort(blocks.begin(), blocks.end(), [](const auto& a, const auto& b) {
    return a.second - a.first > b.second - b.first;
  });
  return blocks;
}

template <class Item>
std::vector<BucketList> Find(const Lexicon& lexicon, const Array<uint32_t>& by_tail,
                             unsigned threads) {
  const auto blocks = Blocks(lexicon);
  std::vector<BucketList> lists(blocks.size() + 1);
  std::vector<Rotation<Item>> rotations(threads);
  internal::ParallelFor(threads, lists.size(), [&](size_t task, unsigned worker) {
    if (task > 0) {
      lists[task] =
          rotations[worker].Find(lexicon, blocks[task - 1].first, blocks[task - 1].second);
      return;
    }
    const auto item = [&](size_t i) { return Item::Of(lexicon, by_tail[i]); };
    AppendRuns(by_tail.size(), item, lexicon.packing().field(0), lexicon.packing().limbs(),
               lists[0]);
  });
  return lists;
}

}  // namespace

std::vector<BucketList> FindBuckets(const Lexicon& lexicon, const Array<uint32_t>& by_tail,
                                    Meter& meter) {
  meter.Spend(uint64_t{lexicon.size()} * lexicon.packing().length());
  const unsigned threads = meter.limits().threads;
  return lexicon.packing().limbs() == 1 ? Find<ShortItem>(lexicon, by_tail, threads)
                                        : Find<LongItem>(lexicon, by_tail, threads);
}

}  // namespace hops::word
