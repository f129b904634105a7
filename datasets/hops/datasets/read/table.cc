#include "hops/datasets/read/table.h"

#include <csv.h>

#include "absl/strings/str_split.h"
#include "hops/datasets/read/unicode.h"

namespace hops::read {
namespace {

std::optional<Cells> ParseCsv(std::string row, char delimiter) {
  struct State {
    std::vector<std::string_view> cells;
    char* end;
    bool closed = false;
  };
  // The library is C, so its callbacks must not throw: they get their memory beforehand.
  std::string unquoted((row += '\n').size(), '\0');
  State state = {{}, unquoted.data()};
  state.cells.reserve(std::ranges::count(row, delimiter) + std::ranges::count(row, '\n'));
  const auto on_cell = [](void* text, size_t size, void* data) {
    State& own = *static_cast<State*>(data);
    own.end = std::copy_n(static_cast<char*>(text), size, own.end);
    own.cells.push_back(Trim({own.end - size, size}));
  };
  const auto on_end = [](int, void* data) { static_cast<State*>(data)->closed = true; };
  csv_parser parser;
  // Strictly, if the row has several lines: a stray quote must not swallow the rows below it.
  csv_init(&parser, std::ranges::count(row, '\n') > 1 ? CSV_STRICT : 0);
  csv_set_delim(&parser, delimiter);
  const size_t parsed = csv_parse(&parser, row.data(), row.size(), on_cell, on_end, &state);
  const bool malformed = csv_error(&parser) == CSV_EPARSE;
  csv_free(&parser);
  if (parsed < row.size() && !malformed) throw std::bad_alloc();
  return state.closed ? std::optional(Cells(state.cells.begin(), state.cells.end())) : std::nullopt;
}

// Nothing if a quoted cell goes on in the next line.
std::optional<Cells> SplitCells(std::string_view row, char delimiter) {
  std::optional<Cells> cells;
  if (delimiter != ' ' && Contains(row, "\"")) {
    cells = ParseCsv(std::string(row), delimiter);
    // Only spreadsheets quote reliably; elsewhere a definition or an entry may be a lone quote.
    if (!cells && (delimiter == ',' || delimiter == ';') && row.rfind('"') > 0) return cells;
  }
  if (!cells) {
    const std::string delimiters = delimiter == ' ' ? " \t" : std::string(1, delimiter);
    cells.emplace();
    for (const auto cell :
         absl::StrSplit(ToAbsl(WithoutComment(row)), absl::ByAnyChar(delimiters))) {
      if (delimiter != ' ' || !cell.empty())
        cells->emplace_back(Trim(Unquote(Trim(FromAbsl(cell)))));
    }
  }
  return cells;
}

}  // namespace

std::optional<Row> Rows::Next() {
  while (const std::optional<Line> line = lines_.NextData()) {
    std::optional<Cells> cells = SplitCells(line->text, delimiter_);
    for (std::string row(cells ? "" : line->text); !cells;) {
      const std::optional<Line> more = lines_.Next();
      const bool closes = more && std::ranges::count(more->text, '"') % 2 == 1;
      if (more) (row += '\n') += more->text;
      if (closes) cells = SplitCells(row, delimiter_);
      if (!cells && (closes || !more))
        file_.Fail(line->number, "a quote is never closed: is the file truncated?");
    }
    Row row = {*line, *std::move(cells), 0};
    // The line was trimmed of the tabs before its last, empty cells.
    const std::string_view after(line->text.data() + line->text.size(), lines_.rest().data());
    row.width = row.cells.size() + (delimiter_ == '\t' ? std::ranges::count(after, '\t') : 0);
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) return row;
  }
  return std::nullopt;
}

bool SplitsLines(Lines lines, char delimiter) {
  const size_t most = Occurrences(lines.rest(), delimiter);
  size_t with = 0;
  size_t without = 0;
  for (auto line = lines.NextData(); line && without <= most; line = lines.NextData())
    ++(WithoutComment(line->text).find(delimiter) == kNowhere ? without : with);
  return with >= without;
}

bool IsNumeric(std::string_view cell) {
  const size_t digit = cell.find_first_not_of("-+.,%$(");
  return digit != kNowhere && absl::ascii_isdigit(cell[digit]) &&
         cell.find_first_not_of("0123456789-+.,:/%eE )", digit) == kNowhere;
}

bool IsNumberOrMark(std::string_view cell) {
  return !cell.empty() && !absl::ascii_isalpha(cell[0]) &&
         (IsNumeric(cell) || RunsOfLetters(cell).empty());
}

bool IsPartOfSpeech(std::string_view cell) {
  return IsOneOf(cell, {"noun", "verb", "adj", "adjective", "adv", "adverb", "prep", "pron"});
}

void Column::Add(std::string_view cell) {
  ++cells;
  filled += cell.empty() ? 0 : 1;
  numbers += IsNumberOrMark(cell) ? 1 : 0;
  phrases += Contains(cell, " ") && HasLetter(cell) ? 1 : 0;
  if (cell.empty() || Contains(cell, " ")) return;
  const bool punctuated = HasRowPunctuation(cell);
  tokens += punctuated ? 0 : 1;
  // "gray/grey" counts, so that no other column is taken in place of such words.
  if (!HasLetter(cell) || !(punctuated ? Match<R"(\pL)">(cell).matched
                                       : IsAlphabetic(cell) || Match<R"(\pL[\pL\pM'’-]*$)">(cell)))
    return;
  ++words;
  ++counts_[ToAbsl(cell)];
  tags_ += cell.size() == 1 || IsPartOfSpeech(cell) ? 1 : 0;
}

size_t Column::Count(std::string_view word) const {
  const auto found = counts_.find(ToAbsl(word));
  return found == counts_.end() ? 0 : found->second;
}

}  // namespace hops::read
