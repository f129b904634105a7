#include "hops/datasets/read/board_rows.h"

#include <cmath>
#include <span>

#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "hops/datasets/read/limits.h"
#include "hops/datasets/read/lines.h"
#include "hops/datasets/read/unicode.h"
#include "hops/datasets/text/message.h"

namespace hops::read {

std::optional<int64_t> CellValue(std::string_view text) {
  if (text == "-1") return -1;
  if (const auto whole = WholeNumber(text)) return std::min<uint64_t>(*whole, INT64_MAX);
  // "12.0", NumPy's "1.2e+01" and full-width "１２" are twelve; "1.000" may be a thousand.
  const std::string plain = Nfkc(Unquote(text));
  const Groups number = Match<R"((?:\+|([-−–]))?(\d[-+.eE\d]*)$)">(plain);
  double value = 0;
  if (!absl::SimpleAtod(ToAbsl(number[2]), &value) || value != std::floor(value) ||
      plain.ends_with(".000"))
    return std::nullopt;
  return static_cast<int64_t>(std::min(value, 1e18)) * (number[1].empty() ? 1 : -1);
}

std::string WithoutArrows(std::string_view text) {
  if (const Groups dashed = Match<R"((\d+)-(\d+)$)">(text))
    return std::string(dashed[1]) + " " + std::string(dashed[2]);
  return absl::StrReplaceAll(
      ToAbsl(text), {{"-->", " "}, {"->", " "}, {"=>", " "}, {"→", " "}, {":", " "}, {"=", " "}});
}

std::optional<Label> LabelOf(std::string_view word) {
  word = Unquote(word);
  if (IsOneOf(word, {"ladder", "ladders", "l"})) return Label::kLadder;
  if (IsOneOf(word, {"snake", "snakes", "chute", "chutes", "s"})) return Label::kSnake;
  return IsOneOf(word, {"jump", "jumps", "from", "to"}) ? std::optional(Label::kJump)
                                                        : std::nullopt;
}

void BoardRows::Add(std::string_view cell, size_t line) {
  const std::optional<int64_t> value = CellValue(cell);
  if (!value) file.Fail(line, text::Quote(cell) + " is neither a square's number nor -1");
  if (*value < -1 || *value > Layout::kMaxSquares) {
    file.Fail(line, text::Quote(cell) + " is off the board: a cell is -1 or a square's number");
  }
  cells.push_back(static_cast<int32_t>(*value));
}

void BoardRows::EndRow(size_t line, Label label, bool is_jump) {
  const size_t size = cells.size() - std::exchange(row_begin_, cells.size());
  if (size == 0) return;
  CheckCount(file, line, rows.size() + 1, kMaxEntries, "row");
  rows.push_back({line, size, is_jump});
  if (size != 2 || label == Label::kJump) return;
  const int32_t rise = cells.back() - cells[cells.size() - 2];
  if (label == Label::kSnake && rise > 0) file.Fail(line, "this snake goes up: a jump is FROM TO");
  if (label == Label::kLadder && rise < 0)
    file.Fail(line, "this ladder goes down: a jump is FROM TO");
}

void BoardRows::ReadText(size_t first_line) {
  constexpr size_t kLongestJump = 200;  // Bytes.
  Lines lines(file.text(), first_line);
  Label section = Label::kJump;  // A label on a line of its own holds for the lines below.
  while (const auto line = lines.NextData()) {
    const std::string_view whole = WithoutComment(line->text);
    const std::string plain =
        whole.size() > kLongestJump ? std::string(whole) : WithoutArrows(whole);
    std::optional<Label> label;
    for (size_t at = 0; at < plain.size(); ++at) {
      const size_t begin = at;
      while (at < plain.size() && std::ranges::count(kCellSeparators, plain[at]) == 0) ++at;
      const std::string_view cell(&plain[begin], at - begin);
      if (cell.empty() || cell == "\"\"") continue;
      const std::optional<Label> own =
          cell[0] == '-' || absl::ascii_isdigit(cell[0]) ? std::nullopt : LabelOf(cell);
      if (!own) Add(cell, line->number);
      if (own && (own != Label::kJump || !label)) label = own;
    }
    const size_t size = cells.size() - row_begin_;
    if (size == 1 && plain != whole && !label) {
      file.Fail(line->number, "half a jump: " + text::Quote(whole) + " needs two squares");
    }
    if (size < 2) section = label.value_or(section);
    const bool is_jump = size > 0 && (label || plain != whole);
    jumps |= is_jump;
    EndRow(line->number, label.value_or(section), is_jump || section != Label::kJump);
  }
}

// Arrays of numbers are rows. {"1": 38} and {"from": 1, "to": 38} are jumps.
void BoardRows::ReadLiteral(const Literal& literal) {
  struct Container {
    bool is_array;
    size_t line;
    Label label;
    bool has_numbers = false, has_rows = false;
    std::string from = {}, to = {};
  };
  std::vector<Container> open = {{false, 0, LabelOf(literal.name).value_or(Label::kJump)}};
  const auto jump = [&](std::string_view from, std::string_view to, size_t line, Label label) {
    jumps = true;
    Add(from, line);
    Add(to, line);
    EndRow(line, label, true);
  };
  size_t skipped = 0;
  ParseLiteral(file, literal, [&](const Event& event) {
    Container& own = open.back();
    if (event.kind == Event::kEnd) {
      if (own.is_array && open.end()[-2].is_array && !own.has_numbers && !own.has_rows)
        file.Fail(own.line, "a row is empty");
      if (own.from.empty() != own.to.empty())
        file.Fail(own.line, "half a jump: it needs both \"from\" and \"to\"");
      own.from.empty() ? EndRow(own.line, own.label, true)
                       : jump(own.from, own.to, own.line, own.label);
      return open.pop_back();
    }
    if (own.is_array) (event.opens() ? own.has_rows : own.has_numbers) = true;
    if (own.has_rows && own.has_numbers) file.Fail(event.line, "an array mixes numbers and rows");
    if (event.opens()) {
      if (WholeNumber(event.key)) file.Fail(event.line, "a jump leads to one square");
      open.push_back(
          {event.kind == Event::kArray, event.line, LabelOf(event.key).value_or(own.label)});
    } else if (own.is_array) {
      Add(event.text, event.line);
    } else if (CellValue(Trim(event.key))) {
      jump(Trim(event.key), event.text, event.line, own.label);
    } else if (IsOneOf(event.key, {"from", "start", "source", "to", "end", "target"})) {
      (IsOneOf(event.key, {"to", "end", "target"}) ? own.to : own.from) = event.text;
    } else if (event.depth == 1 && ++skipped <= 10) {
      file.Note(event.line, "skipped the member " + text::Quote(event.key));
    } else if (event.depth == 1 || !IsOneOf(event.key, {"type", "kind", "name", "id"})) {
      file.Fail(event.line, text::Quote(event.key) + " is not a square's number");
    } else if (IsOneOf(event.key, {"type", "kind"})) {
      own.label = LabelOf(event.text).value_or(own.label);
    }
  });
}

bool BoardRows::CountsJumps(size_t row) const {
  const auto below = std::span(rows).subspan(row + 1);
  const int32_t* const counts = &cells[row];
  if (rows[row].size != 2 || rows[row].is_jump ||
      counts[0] + int64_t{counts[1]} != std::ssize(below) ||
      std::ranges::any_of(below, [](const auto& own) { return own.size != 2; })) {
    return false;
  }
  std::vector<bool> rises;
  for (size_t i = 1; i <= below.size(); ++i) rises.push_back(counts[2 * i] < counts[2 * i + 1]);
  const auto ladders = std::ranges::count(rises, true);
  if (ladders != counts[0] && ladders != counts[1]) return false;
  const auto turn = std::ranges::find(rises, !rises[0]);
  const auto leading = counts[0] == 0 ? counts[1] : counts[0];
  if (turn - rises.begin() == leading && std::count(turn, rises.end(), rises[0]) == 0) return true;
  file.Fail(rows[row].line,
            "this may be a jump, or count the ladders and snakes: say which with --format "
            "jumps or --format counts");
}

}  // namespace hops::read
