// Internal. The top lines of a file, where a title may stand.
#pragma once

#include <vector>

#include "hops/datasets/read/lines.h"

namespace hops::read {

inline constexpr size_t kMaxTitleLines = 10;

using Head = std::vector<Line>;

// As many lines as a title may have, and one more.
Head HeadOf(const TextFile& file);

// The file's text from that line on.
inline std::string_view From(const TextFile& file, const Line& line) {
  return file.text().substr(line.text.data() - file.text().data());
}

inline bool IsCapitalised(std::string_view text) { return bool(Match<"[A-Z].*[a-z]">(text)); }

// Whether line i, never the last, is underlined, is an underline, or is Excel's "sep=;".
bool IsMarkedTitle(const Head& head, size_t i);

// Whether a blank line follows line i, in a file that is not double-spaced.
inline bool IsSetOff(const Head& head, size_t i) {
  return head[i + 1].after_blank && (i + 2 == head.size() || !head.back().after_blank);
}

void NoteTitle(TextFile& file, const Line& line);

// Counts the lines above the data. is_title(i) says that line i, never the last, cannot be data.
size_t SkipTitle(TextFile& file, const Head& head, auto is_title) {
  size_t i = 0;
  for (; i < kMaxTitleLines && i + 1 < head.size() && is_title(i); ++i) NoteTitle(file, head[i]);
  return i;
}

}  // namespace hops::read
