// Internal. Splits a table into rows and cells.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hops/datasets/read/lines.h"

namespace hops::read {

// Whether it holds what splits or quotes a row's cells, other than a space.
inline bool HasRowPunctuation(std::string_view text) {
  return text.find_first_of("\t,;:|/\"") != kNowhere;
}

using Cells = std::vector<std::string>;

struct Row {
  Line line;     // Its first, as a quoted cell may span several.
  Cells cells;   // Trimmed and unquoted, without the empty ones at the end. There is at least one.
  size_t width;  // With those.
};

class Rows {
 public:
  // The delimiter ' ' stands for any run of spaces and tabs.
  Rows(const TextFile& file, Lines lines, char delimiter)
      : file_(file), lines_(lines), delimiter_(delimiter) {}

  // Fails if a quote is never closed.
  std::optional<Row> Next();

 private:
  const TextFile& file_;
  Lines lines_;
  char delimiter_;
};

// Whether at least half of the lines hold the delimiter.
bool SplitsLines(Lines lines, char delimiter);

// A number, a rank such as "12." or a date.
bool IsNumeric(std::string_view cell);
// That, or a mark without letters, such as a bullet.
bool IsNumberOrMark(std::string_view cell);
bool IsPartOfSpeech(std::string_view cell);

// What a column holds, over all of its rows.
class Column {
 public:
  void Add(std::string_view cell);

  bool Mostly(size_t count) const { return count * 2 > cells; }
  // How often that word occurs.
  size_t Count(std::string_view word) const;
  // Whether a quarter of its words are repeats.
  bool Repeats() const { return counts_.size() * 4 <= words * 3; }
  // Whether its words are parts of speech, single letters, or the same few again and again.
  bool HoldsTags() const { return words > 0 && (counts_.size() * 2 <= words || tags_ * 2 > words); }

  size_t cells = 0;
  size_t filled = 0;
  size_t numbers = 0;  // Or marks.
  size_t phrases = 0;
  size_t tokens = 0;  // Without a space or a row's punctuation.
  size_t words = 0;   // Of letters, with apostrophes, hyphens or a row's punctuation among them.

 private:
  absl::flat_hash_map<std::string, size_t> counts_;
  size_t tags_ = 0;
};

inline std::string_view Cell(const Cells& cells, size_t column) {
  return column < cells.size() ? cells[column] : std::string_view();
}

}  // namespace hops::read
