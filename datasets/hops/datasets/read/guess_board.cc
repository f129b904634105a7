// Whether a board's rows are a matrix or jumps, and which of them only count the others.
#include "hops/datasets/read/guess.h"

namespace hops::read {

BoardFormat GuessBoardFormat(const BoardRows& board, std::optional<uint32_t> squares) {
  const std::string& asked = board.file.options().format;
  const auto& rows = board.rows;
  const size_t pairs = std::ranges::count_if(rows, [](const auto& row) { return row.size == 2; });
  const bool narrow = std::ranges::all_of(rows, [](const auto& row) { return row.size <= 2; }) &&
                      std::ranges::count(board.cells, -1) == 0;
  // The first row may be "n" or "n n" rather than cells.
  const bool sized =
      !rows.empty() && board.cells[0] > 0 &&
      (rows[0].size == 1
           ? rows.size() > 1 || board.cells[0] > 1
           : rows.size() > 1 && rows[0].size == 2 && board.cells[0] == board.cells[1] &&
                 (rows[1].size != 2 || (board.cells[0] == 2 && rows.size() == 3)));
  // Among mostly pairs, the odd row out is a bad jump.
  const bool jumps =
      asked == "jumps" || asked == "counts" || board.jumps ||
      (squares ? narrow || (squares != 4 && pairs * 2 >= rows.size())
               : narrow && pairs > 0 && rows.back().size == 2 && rows.size() != size_t{sized} + 2);
  if (asked == "matrix" || !jumps) return {false, sized};
  if (asked == "counts") return {true, 1};
  // A judge's input may open with its number of boards.
  size_t first = rows.size() > 1 && rows[0].size == 1 && board.cells[0] == 1 &&
                         (rows[1].size == 1 || rows.size() > 2) &&
                         (rows[1].size == 1 || board.CountsJumps(1))
                     ? 1
                     : 0;
  if (asked.empty() && rows.size() > first + 1 && board.CountsJumps(first)) {
    board.file.Note(rows[first++].line,
                    "was read as the counts of ladders and snakes; --format jumps overrules that");
  }
  return {true, first};
}

}  // namespace hops::read
