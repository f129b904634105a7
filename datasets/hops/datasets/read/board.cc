// Makes a board of a file's rows: a matrix, or a list of jumps.
#include "hops/datasets/read/board_rows.h"
#include "hops/datasets/read/guess.h"
#include "hops/datasets/text/message.h"

namespace hops {
namespace read {
namespace {

constexpr char kNeedsSquares[] = "a list of jumps needs --squares N";

std::string OffTheBoard(int32_t square, size_t squares) {
  return "square " + std::to_string(square) + " is off the board of " +
         text::Counted(squares, "square");
}

std::vector<uint32_t> FromJumps(const BoardRows& board, size_t first, uint32_t squares) {
  if (board.rows.empty()) board.file.Note(0, "holds no jumps");
  std::vector<uint32_t> jumps(squares, Layout::kNoJump);
  const int32_t* cell = board.cells.data();
  for (auto row = board.rows.begin(); row != board.rows.end(); cell += row++->size) {
    if (row - board.rows.begin() < static_cast<ptrdiff_t>(first)) continue;
    if (row->size == 1) {
      // A lone number counts the pairs below it, or opens the file with the board's size.
      const auto alone = [](const auto& other) { return other.size == 1; };
      const auto pairs = std::find_if(row + 1, board.rows.end(), alone) - (row + 1);
      const int64_t count = *cell;
      const bool size = row - board.rows.begin() == static_cast<ptrdiff_t>(first) &&
                        (count == squares || count * count == squares);
      if (size || count == pairs) continue;
      board.file.Fail(row->line, "half a jump: " + std::to_string(count) +
                                     " is alone, and does not count the jumps below it");
    }
    if (row->size != 2) {
      board.file.Fail(row->line, "a jump is two squares, not " + text::Grouped(row->size));
    }
    for (const int32_t square : {cell[0], cell[1]}) {
      if (square < 1 || static_cast<uint32_t>(square) > squares) {
        board.file.Fail(row->line, OffTheBoard(square, squares));
      }
    }
    uint32_t& jump = jumps[static_cast<size_t>(cell[0] - 1)];
    if (jump != Layout::kNoJump && jump != static_cast<uint32_t>(cell[1])) {
      board.file.Fail(row->line, "square " + std::to_string(cell[0]) + " already jumps to " +
                                     std::to_string(jump));
    }
    jump = static_cast<uint32_t>(cell[1]);
  }
  return jumps;
}

// Returns the side, once every row from `first` is known to fit it.
size_t CheckShape(const BoardRows& board, size_t first) {
  const size_t height = board.rows.size() - first;
  const bool declared = first == 1;
  size_t side = declared ? static_cast<size_t>(board.cells[0]) : board.rows[0].size;
  // Blame the odd row out, even if it is the first.
  if (!declared && height > 1 && board.rows[1].size == height) side = height;
  for (size_t i = first; i < board.rows.size(); ++i) {
    if (board.rows[i].size == side) continue;
    board.file.Fail(board.rows[i].line, "ragged board: this row has " +
                                            text::Counted(board.rows[i].size, "cell") + ", not " +
                                            text::Grouped(side));
  }
  if (height != side) {
    board.file.Fail(board.rows[std::min(first + side, board.rows.size() - 1)].line,
                    "the board is not square: it has " + text::Counted(height, "row") + " of " +
                        text::Counted(side, "cell") +
                        (height < side ? "; is the file truncated?" : ""));
  }
  return side;
}

std::vector<uint32_t> FromMatrix(const BoardRows& board, size_t first) {
  const size_t side = CheckShape(board, first);
  std::vector<uint32_t> jumps(side * side);
  const int32_t* cell = board.cells.data() + (board.cells.size() - jumps.size());
  for (size_t row = 0; row < side; ++row) {
    const size_t height = side - 1 - row;
    for (size_t column = 0; column < side; ++column, ++cell) {
      if (*cell == -1) continue;
      if (*cell == 0 || static_cast<size_t>(*cell) > jumps.size()) {
        board.file.Fail(board.rows[first + row].line,
                        OffTheBoard(*cell, jumps.size()) +
                            (*cell == 0 ? "; write -1 for no jump" : "") +
                            (side == 2 && std::ranges::count(board.cells, -1) == 0
                                 ? "; " + std::string(kNeedsSquares)
                                 : ""));
      }
      const size_t along = height % 2 == 0 ? column : side - 1 - column;
      jumps[height * side + along] = static_cast<uint32_t>(*cell);
    }
  }
  return jumps;
}

}  // namespace
}  // namespace read

Layout ReadBoard(TextFile& file, const BoardOptions& options) {
  read::CheckFormat(file, {"matrix", "jumps", "counts"});
  // A failed export leaves this, and a board without jumps is written {}.
  if (read::Trim(file.text()).empty()) file.Fail(0, "holds no board");
  read::BoardRows board(file);
  const std::vector<read::Literal> literals = read::FindLiterals(file);
  for (const read::Literal& literal : literals) board.ReadLiteral(literal);
  if (literals.empty()) board.ReadText(read::FirstBoardLine(file));

  const auto [jumps, first] = read::GuessBoardFormat(board, options.squares);
  if (jumps && options.squares)
    return Layout(read::FromJumps(board, first, *options.squares), options.die);
  if (board.rows.empty()) file.Fail(0, "holds no board");
  if (jumps) file.Fail(board.rows[0].line, read::kNeedsSquares);
  Layout layout(read::FromMatrix(board, first), options.die);
  if (options.squares.value_or(layout.squares()) == layout.squares()) return layout;
  file.Fail(0, "is a matrix of " + text::Counted(layout.squares(), "square") +
                   ", but --squares is " + text::Grouped(options.squares.value_or(0)));
}

}  // namespace hops
