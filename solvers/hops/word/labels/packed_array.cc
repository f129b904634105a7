#include "hops/word/labels/packed_array.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hops/word/labels/packed_array.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hops::word::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Each number lies within two 32-bit words. Eight numbers fill whole bytes, so which words those
// are, and the shifts, repeat from one group to the next.
void UnpackGroups(const uint8_t* bytes, uint32_t bits, size_t first, size_t count,
                  uint32_t* numbers) {
  const hn::CappedTag<uint32_t, PackedArray::kUnpackedAtOnce> d;
  const size_t group = std::max<size_t>(8, hn::Lanes(d));
  const auto mask = hn::Set(d, ~uint32_t{0} >> (32 - bits));
  for (size_t lane = 0; lane < group; lane += hn::Lanes(d)) {
    const size_t bit = (first + lane) * bits;
    const auto begins = hn::Add(hn::Mul(hn::Iota(d, 0), hn::Set(d, bits)), hn::Set(d, bit % 8));
    const auto words = hn::IndicesFromVec(d, hn::ShiftRight<5>(begins));
    const auto down = hn::And(begins, hn::Set(d, 31));
    const auto up = hn::Sub(hn::Set(d, 31), down);
    const uint8_t* from = bytes + bit / 8;
    for (size_t i = lane; i < count; i += group, from += group * bits / 8) {
      const auto* const unaligned = reinterpret_cast<const uint32_t*>(from);
      const auto low = hn::TableLookupLanes(hn::LoadU(d, unaligned), words);
      const auto high = hn::TableLookupLanes(hn::LoadU(d, unaligned + 1), words);
      const auto number = hn::Or(hn::Shr(low, down), hn::Shl(hn::ShiftLeft<1>(high), up));
      hn::StoreU(hn::And(number, mask), d, numbers + i);
    }
  }
}

}  // namespace hops::word::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hops::word {

HWY_EXPORT(UnpackGroups);

std::span<const uint32_t> PackedArray::Unpack(size_t first, size_t end,
                                              internal::Array<uint32_t>& room) const {
  room.resize(std::max(room.size(), end - first + kUnpackedAtOnce));
  HWY_DYNAMIC_DISPATCH(UnpackGroups)(bytes_.data(), bits_, first, end - first, room.data());
  return {room.data(), end - first};
}

}  // namespace hops::word
#endif
