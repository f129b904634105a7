#include "hops/word/tuned/level.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hops/word/tuned/level.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hops::word::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

const hn::CappedTag<uint32_t, 16> d;

constexpr size_t kLookAhead = Forest::kLookAhead;
// Most rows are no longer than one of these, and copying a fixed width leaves no branch to guess.
constexpr size_t kNarrow = 16;
constexpr size_t kWide = 32;
static_assert(kWide <= Rows::kPadding);
// Above this mean, enough rows are longer than kNarrow that wrong guesses cost more than copying.
constexpr size_t kLongRow = 8;
// So many stay in a core's own cache, where to ask for them ahead only costs.
constexpr size_t kCachedArcs = 1 << 18;

HWY_INLINE void PrefetchRow(const uint32_t* row, size_t width = kNarrow) {
  __builtin_prefetch(row);
  for (size_t last = kNarrow - 1; last < width; last += kNarrow) __builtin_prefetch(row + last);
}

// Gets a level's first rows under way. Gather keeps ahead from there on, and need not mind the
// level's end, as nodes follow it.
HWY_INLINE void BeginLevel(const Rows& rows, Forest& forest, size_t head, size_t end) {
  uint32_t* const queue = forest.queue.data();
  for (size_t i = 0; i < 2 * kLookAhead; i += hn::Lanes(d))
    hn::StoreU(hn::Zero(d), d, queue + forest.size + i);
  for (size_t i = head; i < std::min(end, head + 2 * kLookAhead); ++i)
    __builtin_prefetch(&rows.offsets[queue[i]]);
  for (size_t i = head; i < std::min(end, head + kLookAhead); ++i)
    PrefetchRow(&rows.targets[rows.offsets[queue[i]]]);
}

// Copies rows into the batch until it is full or the level ends. Returns its size.
template <size_t kWidth, bool kPrefetch>
HWY_INLINE size_t Gather(const Rows& rows, Forest& forest, size_t& first, size_t end) {
  const hn::CappedTag<uint8_t, kWidth> bytes;
  const uint32_t* const offsets = rows.offsets.data();
  const uint32_t* const targets = rows.targets.data();
  const uint32_t* const queue = forest.queue.data();
  uint32_t* const batch_targets = forest.batch_targets.data();
  uint8_t* const batch_parents = forest.batch_parents.data();
  size_t head = forest.batch_head = first;
  end = std::min(end, head + UINT8_MAX + 1);
  size_t arcs = 0;
  auto parent = hn::Zero(bytes);
  do {
    if constexpr (kPrefetch) {
      __builtin_prefetch(offsets + queue[head + 2 * kLookAhead]);
      PrefetchRow(targets + offsets[queue[head + kLookAhead]], kWidth);
    }
    const size_t node = queue[head];
    const uint32_t* const row = targets + offsets[node];
    const size_t degree = offsets[node + 1] - offsets[node];
    const auto copy = [&](size_t from) HWY_ATTR {
      for (size_t i = 0; i < kWidth; i += hn::Lanes(d))
        hn::StoreU(hn::LoadU(d, row + from + i), d, batch_targets + arcs + from + i);
      for (size_t i = 0; i < kWidth; i += hn::Lanes(bytes))
        hn::StoreU(parent, bytes, batch_parents + arcs + from + i);
    };
    copy(0);
    for (size_t copied = kWidth; HWY_UNLIKELY(copied < degree); copied += kWidth) copy(copied);
    arcs += degree;
    parent = hn::Add(parent, hn::Set(bytes, 1));
  } while (++head < end && arcs < Forest::kBatchArcs);
  first = head;
  return arcs;
}

// A batch's rows are taken to be like those of the one before.
template <bool kPrefetch>
HWY_INLINE size_t Gather(const Rows& rows, Forest& forest, size_t& head, size_t end) {
  const size_t arcs = forest.long_rows ? Gather<kWide, kPrefetch>(rows, forest, head, end)
                                       : Gather<kNarrow, kPrefetch>(rows, forest, head, end);
  forest.long_rows = arcs > kLongRow * (head - forest.batch_head);
  return arcs;
}

size_t GatherOnly(const Rows& rows, Forest& forest, size_t& head) {
  return Gather<true>(rows, forest, head, forest.size);
}

// The old marks are stored a group at a time: a store of one byte between any two exchanges makes
// the loop more than twice as slow on Zen 3. What follows the batch looks like this side's own.
HWY_INLINE void ExchangeMarks(Forest& forest, size_t arcs, uint8_t mark) {
  static_assert(std::endian::native == std::endian::little);
  using Group = uint64_t;
  uint32_t* const targets = forest.batch_targets.data();
  uint8_t* const old = forest.batch_marks.data();
  uint8_t* const marks = forest.marks.data();
  std::fill_n(targets + arcs, sizeof(Group), targets[0]);
  for (size_t i = 0; i < arcs; i += sizeof(Group)) {
    Group group = 0;
#pragma GCC unroll 8
    for (size_t j = 0; j < sizeof(Group); ++j)
      group |= Group{std::exchange(marks[targets[i + j]], mark)} << (8 * j);
    std::memcpy(old + i, &group, sizeof(Group));
  }
  std::fill_n(old + arcs, hn::Lanes(d), mark);
}

#if HWY_TARGET == HWY_AVX2
// For each mask, the numbers of its lanes. Highway 1.0.3 has such a table too, but GCC copies that
// one to the stack at every call, which took most of a query's time.
constexpr auto kLanesByMask = [] {
  std::array<std::array<uint8_t, 8>, 256> table = {};
  for (size_t mask = 0; mask < table.size(); ++mask) {
    for (size_t lane = 0, count = 0; lane < 8; ++lane) {
      if ((mask >> lane & 1) != 0) table[mask][count++] = static_cast<uint8_t>(lane);
    }
  }
  return table;
}();

HWY_INLINE hn::Vec<decltype(d)> Compressed(hn::Vec<decltype(d)> values,
                                           hn::Mask<decltype(d)> kept) {
  uint8_t mask[8];
  hn::StoreMaskBits(d, kept, mask);
  const auto lanes = hn::LoadU(hn::Rebind<uint8_t, decltype(d)>(), kLanesByMask[mask[0]].data());
  return hn::TableLookupLanes(values, hn::IndicesFromVec(d, hn::PromoteTo(d, lanes)));
}
#else
HWY_INLINE hn::Vec<decltype(d)> Compressed(hn::Vec<decltype(d)> values,
                                           hn::Mask<decltype(d)> kept) {
  return hn::Compress(values, kept);
}
#endif

// Returns whether the batch holds a node of the far side.
HWY_INLINE bool QueueFresh(Forest& forest, size_t arcs, uint8_t far_mark) {
  const hn::Rebind<uint8_t, decltype(d)> bytes;
  const uint32_t* const targets = forest.batch_targets.data();
  const uint8_t* const batch_parents = forest.batch_parents.data();
  const auto batch_head = hn::Set(d, forest.batch_head);
  const uint8_t* const old_marks = forest.batch_marks.data();
  uint32_t* const queue = forest.queue.data();
  uint32_t* const parents = forest.parents.data();
  const auto first_mark = hn::Set(d, forest.first_mark);
  size_t size = forest.size;
  auto met = hn::FirstN(d, 0);
  for (size_t i = 0; i < arcs; i += hn::Lanes(d)) {
    const auto old = hn::PromoteTo(d, hn::Load(bytes, old_marks + i));
    const auto fresh = hn::Lt(old, first_mark);
    met = hn::Or(met, hn::Eq(old, hn::Set(d, far_mark)));
    hn::StoreU(Compressed(hn::Load(d, targets + i), fresh), d, queue + size);
    const auto places = hn::Add(batch_head, hn::PromoteTo(d, hn::Load(bytes, batch_parents + i)));
    hn::StoreU(Compressed(places, fresh), d, parents + size);
    size += hn::CountTrue(d, fresh);
  }
  forest.size = static_cast<uint32_t>(size);
  return !hn::AllFalse(d, met);
}

// The far side's node lies in its deepest level, or the sides would have met before.
HWY_INLINE Bridge FindBridge(const Forest& forest, size_t arcs, const Side& far) {
  const uint8_t* const old = forest.batch_marks.data();
  const size_t arc = static_cast<const uint8_t*>(std::memchr(old, far.mark, arcs)) - old;
  const auto node = hn::Set(d, forest.batch_targets[arc]);
  for (uint32_t place = far.head;; place += hn::Lanes(d)) {
    const intptr_t lane = hn::FindFirstTrue(d, hn::Eq(hn::LoadU(d, &forest.queue[place]), node));
    if (lane >= 0)
      return {forest.batch_head + forest.batch_parents[arc], place + static_cast<uint32_t>(lane)};
  }
}

// Returns with `head` past the last node whose row was read.
Bridge InBatches(const Rows& rows, Forest& forest, const Side& near, const Side& far, size_t& head,
                 Meter& meter) {
  const bool prefetch = rows.targets.size() > kCachedArcs;
  if (prefetch) BeginLevel(rows, forest, head, near.end);
  while (head < near.end) {
    const size_t arcs = prefetch ? Gather<true>(rows, forest, head, near.end)
                                 : Gather<false>(rows, forest, head, near.end);
    ExchangeMarks(forest, arcs, near.mark);
    meter.Generate(arcs);
    if (QueueFresh(forest, arcs, far.mark)) return FindBridge(forest, arcs, far);
  }
  return {};
}

// No place in the level is anyone's parent yet, so its entries may move. In two loops, as above.
void Narrow(const Lexicon& lexicon, Forest& forest, Side& side, uint32_t word, uint32_t letters) {
  uint32_t* const queue = forest.queue.data();
  uint32_t* const parents = forest.parents.data();
  const uint64_t* const key = lexicon.key(word);
  const size_t end = side.end;
  size_t kept = side.head;
  for (size_t first = side.head; first < end; first += Forest::kBatchArcs) {
    const size_t count = std::min(Forest::kBatchArcs, end - first);
    bool near[Forest::kBatchArcs];
    for (size_t i = 0; i < count; ++i)
      near[i] = lexicon.packing().Distance(lexicon.key(queue[first + i]), key) <= letters;
    for (size_t i = 0; i < count; ++i) {
      queue[kept] = queue[first + i];
      parents[kept] = parents[first + i];
      kept += near[i] ? 1 : 0;
    }
  }
  side.end = static_cast<uint32_t>(kept);
}

}  // namespace hops::word::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hops::word {

HWY_EXPORT(GatherOnly);
HWY_EXPORT(InBatches);
HWY_EXPORT(Narrow);

// Whole vectors are read and written, so every array has room to spare.
Forest::Forest(const Rows& rows)
    : marks(rows.nodes(), 0),
      queue(rows.nodes() + 2 * kLookAhead),
      parents(queue.size()),
      batch_targets(kBatchArcs + rows.max_degree + Rows::kPadding, 0),
      batch_parents(batch_targets.size(), 0),
      batch_marks(batch_targets.size(), 0) {}

void Forest::Clear() {
  size = 0;
  if (first_mark > UINT8_MAX - 3) {
    std::memset(marks.data(), 0, marks.size());
    first_mark = 1;
  } else {
    first_mark += 2;
  }
}

Side Forest::Start(int side, std::span<const uint32_t> roots) {
  const Side started = {static_cast<uint8_t>(first_mark + side), size,
                        size + static_cast<uint32_t>(roots.size())};
  for (const uint32_t root : roots) {
    marks[root] = started.mark;
    queue[size] = root;
    parents[size++] = kNoWord;
  }
  return started;
}

namespace {

// Up to this many nodes, the batches' loops take longer to start than to run.
constexpr uint32_t kFewNodes = 3;

Bridge OneByOne(const Rows& rows, Forest& forest, const Side& near, const Side& far, size_t& head,
                Meter& meter) {
  uint8_t* const marks = forest.marks.data();
  uint32_t* const queue = forest.queue.data();
  uint32_t* const parents = forest.parents.data();
  const uint8_t first_mark = forest.first_mark;
  const uint8_t own = near.mark;
  const uint8_t other = far.mark;
  while (head < near.end) {
    const auto place = static_cast<uint32_t>(head++);
    const auto row = rows.Neighbours(queue[place]);
    meter.Generate(row.size());
    uint32_t size = forest.size;
    for (const uint32_t next : row) {
      const uint8_t old = std::exchange(marks[next], own);
      if (old == other) [[unlikely]]
        return {place,
                static_cast<uint32_t>(std::find(queue + far.head, queue + far.end, next) - queue)};
      queue[size] = next;
      parents[size] = place;
      size += old < first_mark ? 1 : 0;
    }
    forest.size = size;
  }
  return {};
}

}  // namespace

Bridge GrowLevel(const Rows& rows, Forest& forest, Side& near, const Side& far, Meter& meter,
                 const Rows* more) {
  const uint32_t first = forest.size;
  const auto grow = [&](const Rows& arcs, size_t& head) {
    return near.frontier() <= kFewNodes
               ? OneByOne(arcs, forest, near, far, head, meter)
               : HWY_DYNAMIC_DISPATCH(InBatches)(arcs, forest, near, far, head, meter);
  };
  size_t head = near.head;
  Bridge bridge = grow(rows, head);
  meter.Expand(head - near.head);
  if (more != nullptr && bridge.near == kNoWord) bridge = grow(*more, head = near.head);
  meter.Store(forest.size - first);
  near.head = first;
  near.end = forest.size;
  ++near.depth;
  return bridge;
}

size_t GatherBatch(const Rows& rows, Forest& forest, size_t& head) {
  return HWY_DYNAMIC_DISPATCH(GatherOnly)(rows, forest, head);
}

void NarrowLevel(const Lexicon& lexicon, Forest& forest, Side& side, uint32_t word,
                 uint32_t letters) {
  HWY_DYNAMIC_DISPATCH(Narrow)(lexicon, forest, side, word, letters);
}

}  // namespace hops::word
#endif
