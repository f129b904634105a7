// Internal. Small string helpers for parsing.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"

namespace hops::read {

inline constexpr size_t kNowhere = std::string_view::npos;

inline bool Contains(std::string_view text, std::string_view part) {
  return text.find(part) != kNowhere;
}

// Quicker than std::count where they are few.
inline size_t Occurrences(std::string_view text, char byte) {
  size_t count = 0;
  for (size_t at = text.find(byte); at != kNowhere; at = text.find(byte, at + 1)) ++count;
  return count;
}

// Debian builds Abseil with a string_view of its own.
inline absl::string_view ToAbsl(std::string_view text) { return {text.data(), text.size()}; }
inline std::string_view FromAbsl(absl::string_view text) { return {text.data(), text.size()}; }

inline std::string_view Trim(std::string_view text) {
  return FromAbsl(absl::StripAsciiWhitespace(ToAbsl(text)));
}

// Whether `text` is one of the lower-case `names`, in any case.
bool IsOneOf(std::string_view text, std::initializer_list<std::string_view> names);

// Whether it holds an ASCII letter or anything beyond ASCII.
bool HasLetter(std::string_view text);

// The first `most` runs of characters between `separators`.
std::vector<std::string_view> Split(std::string_view text, std::string_view separators,
                                    size_t most);

// What stands between a pair of double or single quotes; other text as it is.
std::string_view Unquote(std::string_view text);

// The value of nothing but decimal digits.
std::optional<uint64_t> WholeNumber(std::string_view text);

}  // namespace hops::read
