#include "hops/board/tuned/jump_map.h"

#include <algorithm>
#include <vector>

#include "hops/support/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hops/board/tuned/jump_map.cc"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hops::board::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// The processor's own prefetching stops at each page's end.
constexpr size_t kPrefetchWords = 64;
// A board of so many is in a core's own cache, where to ask for it ahead only costs.
constexpr size_t kCachedWords = 2048;

// Long ladders are counted only in a stretch that has one, while it is still in the first cache.
constexpr size_t kStretchWords = 8;

const hn::CappedTag<int32_t, 16> ints;
const hn::CappedTag<uint32_t, 16> uints;

HWY_INLINE uint32_t CountLongLadders(const int32_t* targets, size_t first, size_t end,
                                     uint32_t far) {
  auto limits = hn::Iota(ints, static_cast<int32_t>(first * 64 + 1 + far));
  size_t count = 0;
  for (size_t i = first * 64; i < end * 64; i += hn::Lanes(ints)) {
    count += hn::CountTrue(ints, hn::Gt(hn::LoadU(ints, targets + i), limits));
    limits = hn::Add(limits, hn::Set(ints, static_cast<int32_t>(hn::Lanes(ints))));
  }
  return static_cast<uint32_t>(count);
}

// Fills the words from `first` to before `end`.
JumpTally Scan(const uint32_t* jumps, size_t first, size_t end, uint32_t far, uint64_t* bits) {
  const size_t lanes = hn::Lanes(ints);
  const auto* targets = reinterpret_cast<const int32_t*>(jumps);
  auto squares = hn::Iota(ints, static_cast<int32_t>(first * 64 + 1));
  const bool prefetch = end > kCachedWords;
  JumpTally tally;
  for (size_t stretch = first; stretch < end; stretch += kStretchWords) {
    const size_t last = std::min(end, stretch + kStretchWords);
    auto gain = hn::Zero(ints);
    for (size_t word = stretch; word < last; ++word) {
      const int32_t* const ahead = targets + std::min(word + kPrefetchWords, end - 1) * 64;
      for (size_t line = 0; prefetch && line < 64; line += 16) hwy::Prefetch(ahead + line);
      uint64_t held = 0;
      for (size_t lane = 0; lane < 64; lane += lanes) {
        const auto target = hn::LoadU(ints, targets + word * 64 + lane);
        const auto climb = hn::Sub(target, squares);
        // Zero exactly if the target is none, or the square itself.
        const auto least = hn::Min(hn::BitCast(uints, target), hn::BitCast(uints, climb));
        uint64_t mask = 0;
        hn::StoreMaskBits(uints, hn::Ne(least, hn::Zero(uints)), reinterpret_cast<uint8_t*>(&mask));
        held |= mask << lane;
        gain = hn::Max(gain, climb);
        squares = hn::Add(squares, hn::Set(ints, static_cast<int32_t>(lanes)));
      }
      bits[word] = held;
      tally.jumps += hwy::PopCount(held);
    }
    tally.has_ladders |= !hn::AllTrue(ints, hn::Eq(gain, hn::Zero(ints)));
    if (!hn::AllFalse(ints, hn::Gt(gain, hn::Set(ints, static_cast<int32_t>(far)))))
      tally.long_ladders += CountLongLadders(targets, stretch, last, far);
  }
  return tally;
}

}  // namespace hops::board::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hops::board {

HWY_EXPORT(Scan);

// Two million squares: reading fewer takes little longer than starting a thread.
constexpr size_t kTaskWords = size_t{1} << 15;

JumpMap::JumpMap(const Layout& layout, Meter& meter) : layout_(layout) {
  meter.Spend(layout.squares() / 8);
  words_ = std::make_unique_for_overwrite<uint64_t[]>(1 + words() + kPadding);
  words_[0] = ~uint64_t{0};
  uint64_t* const bits = &words_[1];
  const size_t whole = layout.squares() / 64;
  std::fill(bits + whole, bits + words() + kPadding, 0);
  const uint32_t far = layout.squares() / 32;
  const auto scan = [&](size_t first, size_t end) {
    return HWY_DYNAMIC_DISPATCH(Scan)(layout.jumps().data(), first, end, far, bits);
  };
  if (whole <= kTaskWords) {
    tally_ = scan(0, whole);
  } else {
    std::vector<JumpTally> parts((whole + kTaskWords - 1) / kTaskWords);
    internal::ParallelFor(meter.limits().threads, parts.size(), [&](size_t task, unsigned) {
      parts[task] = scan(task * kTaskWords, std::min(whole, (task + 1) * kTaskWords));
    });
    for (const JumpTally& part : parts) tally_ += part;
  }
  for (uint32_t square = whole * 64 + 1; square <= layout.squares(); ++square) {
    const uint32_t target = layout.Follow(square);
    bits[whole] |= uint64_t{target != square} << (square - 1) % 64;
    tally_ += {target != square ? 1U : 0U, target > square + far ? 1U : 0U, target > square};
  }
}

}  // namespace hops::board
#endif
