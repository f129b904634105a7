// Internal. A board file's numbers in rows, before it is known whether they are a matrix or jumps.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hops/datasets/read/literal.h"

namespace hops::read {

inline constexpr std::string_view kCellSeparators = " \t,;|";

// A whole number as people and spreadsheets write it: -1, +7, "12", 12.0.
std::optional<int64_t> CellValue(std::string_view text);

// "1 -> 38", "1: 38" and "1-38" become "1 38"; a matrix has none of these.
std::string WithoutArrows(std::string_view text);

enum class Label { kJump, kLadder, kSnake };
std::optional<Label> LabelOf(std::string_view word);

class BoardRows {
 public:
  struct Row {
    size_t line;
    size_t size;
    bool is_jump;  // As its own arrow, label or brackets say.
  };

  explicit BoardRows(TextFile& source) : file(source) {}

  void ReadText(size_t first_line);
  void ReadLiteral(const Literal& literal);

  // Whether the pair in that row counts the ladders and the snakes in all rows below it. Fails if
  // it could as well be a jump.
  bool CountsJumps(size_t row) const;

  TextFile& file;
  std::vector<int32_t> cells;
  std::vector<Row> rows;
  bool jumps = false;  // Whether arrows, labels or keys say that this is a list of jumps.

 private:
  // Fails unless it is -1, or from 0 to the most squares that a board may have.
  void Add(std::string_view cell, size_t line);
  // Makes a row of the cells added since the last one, if there are any.
  void EndRow(size_t line, Label label, bool is_jump);

  size_t row_begin_ = 0;
};

}  // namespace hops::read
