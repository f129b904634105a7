// Internal. Numbers of one width in bits, end to end.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>

#include "hops/support/array.h"

namespace hops::word {

class PackedArray {
 public:
  static_assert(std::endian::native == std::endian::little, "a number is read from any byte");

  static constexpr size_t kUnpackedAtOnce = 16;

  // Labels that needed more would not fit any memory.
  static constexpr unsigned kMostBits = 57;

  PackedArray() = default;
  // All zero.
  PackedArray(size_t size, unsigned bits) : bits_(bits), mask_((uint64_t{1} << bits) - 1) {
    if (bits > kMostBits) throw std::bad_alloc();
    // Unpack reads a whole vector, and one more a word further on.
    bytes_.assign(size * bits / 8 + (kUnpackedAtOnce + 1) * sizeof(uint32_t), 0);
  }

  uint64_t operator[](size_t index) const { return BitsFrom(index * bits_) & mask_; }

  // The kMostBits bits from bit `first` on, and some above them.
  uint64_t BitsFrom(size_t first) const { return Load(&bytes_[first / 8]) >> first % 8; }

  // An array that outgrows the caches is kept out of them, to leave room for what is read again.
  // Inlined, since GCC drops a call to a function that only prefetches.
  [[gnu::always_inline]] void Prefetch(size_t first, size_t end, bool cached) const {
    for (const uint8_t* line = address(first); line < address(end) + 64; line += 64)
      cached ? __builtin_prefetch(line, 0, 2) : __builtin_prefetch(line, 0, 0);
  }

  // A range of numbers of 1 to 32 bits, kept in `room`.
  std::span<const uint32_t> Unpack(size_t first, size_t end, internal::Array<uint32_t>& room) const;

  [[gnu::always_inline]] void PrefetchToSet(size_t index) const {
    __builtin_prefetch(address(index), 1);
  }

  // Each number is set once. A wider value sets those that follow too.
  void Set(size_t index, uint64_t value) {
    const uint64_t word = Load(address(index)) | value << index * bits_ % 8;
    std::memcpy(&bytes_[index * bits_ / 8], &word, sizeof word);
  }

 private:
  const uint8_t* address(size_t index) const { return bytes_.data() + index * bits_ / 8; }
  static uint64_t Load(const uint8_t* bytes) {
    uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }

  uint32_t bits_ = 0;
  uint64_t mask_ = 0;
  internal::Array<uint8_t> bytes_;
};

}  // namespace hops::word
