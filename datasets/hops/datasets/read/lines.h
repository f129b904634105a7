// Internal. Walks over a text's lines.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

#include "hops/datasets/read.h"
#include "hops/datasets/read/pattern.h"
#include "hops/datasets/read/strings.h"

namespace hops::read {

struct Line {
  std::string_view text;  // Trimmed, and never empty.
  size_t number = 0;
  bool after_blank = false;
};

// "#N/A" and its kind mark a damaged row of a spreadsheet, not a comment.
inline bool IsComment(std::string_view text) {
  return text.starts_with('#')
             ? !Match<R"((?i)#(n/a|(div/0|num|ref|value)!|name\?)([,; \t]|$))">(text)
             : text.starts_with("//");
}

// Markdown's "```json", pasted along with the data.
inline bool IsFence(std::string_view text) {
  return text.starts_with("```") && std::all_of(text.begin() + 3, text.end(), absl::ascii_isalpha);
}

class Lines {
 public:
  // It begins at the line numbered `first`.
  explicit Lines(std::string_view text, size_t first = 1) : rest_(text) {
    while (!rest_.empty() && number_ + 1 < first) NextRaw();
  }

  std::string_view rest() const { return rest_; }
  size_t number() const { return number_; }  // Of the last line that was passed.

  // Passes the next line, which is known to have `size` bytes before its end.
  std::string_view Pass(size_t size) {
    const std::string_view raw = rest_.substr(0, size);
    rest_.remove_prefix(std::min(raw.size() + 1, rest_.size()));
    ++number_;
    return raw;
  }
  std::string_view NextRaw() { return Pass(rest_.find('\n')); }

  // The next line that is neither blank nor a fence.
  std::optional<Line> Next() {
    for (bool after_blank = false; !rest_.empty(); after_blank = true) {
      const std::string_view text = Trim(NextRaw());
      if (!text.empty() && !IsFence(text)) return Line{text, number_, after_blank};
    }
    return std::nullopt;
  }

  // The next such line that is neither a comment nor a spreadsheet's empty row.
  std::optional<Line> NextData() {
    std::optional<Line> line = Next();
    while (line && (IsComment(line->text) || line->text.find_first_not_of(",;") == kNowhere))
      line = Next();
    return line;
  }

 private:
  std::string_view rest_;
  size_t number_ = 0;
};

// The number of the line that holds `offset`, whichever line ends the text has.
size_t LineAt(std::string_view text, size_t offset);

// Fails unless the file's format is empty or one of `names`.
void CheckFormat(const TextFile& file, const std::vector<std::string>& names);

// What is left of a line of words or numbers before a # or // that follows a space.
std::string_view WithoutComment(std::string_view text);

// Fails if `count` of something passes `limit`.
void CheckCount(const TextFile& file, size_t line, size_t count, size_t limit,
                std::string_view noun);

}  // namespace hops::read
