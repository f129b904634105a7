// Internal. Regular expressions in RE2's syntax, each compiled once.
#pragma once

#include <re2/re2.h>

#include <algorithm>
#include <string_view>

namespace hops::read {

template <size_t kSize>
struct Pattern {
  constexpr Pattern(const char (&own)[kSize]) { std::copy_n(own, kSize, text); }
  char text[kSize];
};

struct Groups {
  explicit operator bool() const { return matched; }
  // 0 is the whole match.
  std::string_view operator[](size_t i) const { return {groups[i].data(), groups[i].size()}; }

  bool matched;
  re2::StringPiece groups[4];
};

// At the beginning of `text`.
template <Pattern kPattern>
Groups Match(std::string_view text, RE2::Anchor anchor = RE2::ANCHOR_START) {
  static const RE2& pattern = *new RE2(kPattern.text);
  Groups own = {};
  own.matched = pattern.Match({text.data(), text.size()}, 0, text.size(), anchor, own.groups, 4);
  return own;
}

// Anywhere in `text`.
template <Pattern kPattern>
Groups Find(std::string_view text) {
  return Match<kPattern>(text, RE2::UNANCHORED);
}

}  // namespace hops::read
