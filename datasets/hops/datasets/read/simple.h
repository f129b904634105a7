// Internal. Most of a word list is simple text: printable ASCII, and the Latin, Greek and Cyrillic
// letters of two bytes. Tidying leaves it alone, and normalising a word of it keeps its length.
#pragma once

#include <cstdint>
#include <string_view>

namespace hops::read {

// U+00C0 to U+02FF, and U+0380 to U+047F. The combining marks lie between them.
constexpr bool BeginsSimpleLetter(uint8_t byte) {
  return (uint8_t{static_cast<uint8_t>(byte - 0xC3) <= 0xD1 - 0xC3} &
          uint8_t{(byte & 0xFE) != 0xCC}) != 0;
}

// Whether `text` is whole letters of simple text, tabs and line ends. The loop has no branches, so
// that the compiler checks many bytes at once.
inline bool IsSimple(std::string_view text) {
  const auto continues = [](uint8_t byte) { return (byte & 0xC0) == 0x80; };
  if (text.empty()) return true;
  if (continues(text[0]) || static_cast<uint8_t>(text.back()) >= 0xC0) return false;
  const auto is_odd = [&](uint8_t byte, uint8_t next) -> uint8_t {
    const uint8_t begins = BeginsSimpleLetter(byte);
    const uint8_t ascii = uint8_t{static_cast<uint8_t>(byte - ' ') < 0x5F} |
                          uint8_t{static_cast<uint8_t>(byte - '\t') < 2};
    return ((begins | ascii | uint8_t{continues(byte)}) ^ 1) | (begins ^ uint8_t{continues(next)});
  };
  uint8_t odd = is_odd(text.back(), 0);
  for (size_t i = 0; i + 1 < text.size(); ++i) odd |= is_odd(text[i], text[i + 1]);
  return odd == 0;
}

}  // namespace hops::read
