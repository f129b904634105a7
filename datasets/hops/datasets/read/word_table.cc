// A dictionary that is one column of a table.
#include <map>

#include "hops/datasets/read/guess.h"
#include "hops/datasets/read/table.h"
#include "hops/datasets/read/word_formats.h"
#include "hops/datasets/text/message.h"

namespace hops::read {
namespace {

bool IsMissing(std::string_view cell) {
  return cell.empty() || cell.starts_with('#') ||
         IsOneOf(cell, {"n/a", "na", "nan", "null", "none", "inf"});
}

// Every row must have the table's shape: its width, and numbers or tags where the others do.
class Table {
 public:
  Table(const Body& body, char delimiter)
      : body_(body), asked_(body.file.options()), delimiter_(delimiter) {}

  // Goes through all rows, to learn that shape. False if no column holds words.
  bool Survey() {
    Rows rows(body_.file, body_.lines, delimiter_);
    const std::optional<Row> first = rows.Next();
    if (!first) return false;
    first_ = *first;
    std::map<size_t, size_t> widths = {{first_.width, 0}};
    size_t count = 0;
    while (const auto row = rows.Next()) {
      if (body_.titular && count < kMaxTitleLines && IsHeadings(row->cells)) return false;
      ++count;
      ++widths[row->width];
      Add(row->cells);
    }
    for (Column& column : columns_) column.cells = count;
    headed_ = count > 0 && IsHeadings(first_.cells, columns_);
    if (!headed_) Add(first_.cells);
    const auto usual = [](const auto& own) { return std::pair(own.second, own.first); };
    width_ = std::ranges::max_element(widths, {}, usual)->first;
    if (headed_) width_ = std::max(width_, first_.cells.size());
    columns_.resize(std::max({columns_.size(), width_, first_.cells.size()}));
    if (body_.titular && !headed_ && !IsFull(first_)) return false;
    // Closing commas do not make a list a table.
    const auto is_filled = [](const Column& own) { return own.Mostly(own.filled * 2); };
    if (!headed_ && asked_.format.empty() && asked_.column == 0 &&
        std::ranges::count_if(columns_, is_filled) < 2)
      return false;
    const std::optional<size_t> column =
        GuessColumn(body_.file, first_.line.number, std::span(columns_).first(width_),
                    headed_ ? first_.cells : Cells(), delimiter_);
    column_ = column.value_or(0);
    return column.has_value();
  }

  void Read(WordSink& sink) const {
    Rows rows(body_.file, body_.lines, delimiter_);
    if (headed_) rows.Next();
    while (const auto row = rows.Next()) {
      const std::string word = WordOf(*row);
      if (HasRowPunctuation(word)) sink.Suspect(word, row->line.number);
      if (!IsRule(*row)) sink.Take(word, row->line.number);
    }
    if (asked_.format.empty()) sink.CheckSuspects("--format table for the cells as they stand");
    if (asked_.column == 0)
      sink.Note(0, "is a table: only column " + text::Grouped(column_ + 1) + " was read as words");
  }

 private:
  void Add(const Cells& cells) {
    if (cells.size() > columns_.size()) columns_.resize(cells.size());
    for (size_t i = 0; i < cells.size(); ++i) columns_[i].Add(cells[i]);
  }

  bool HoldsNumbers(size_t column) const {
    return columns_[column].Mostly(columns_[column].numbers);
  }

  // Markdown's "|---|---|".
  static bool IsRule(const Row& row) { return row.line.text.find_first_not_of("|-: ") == kNowhere; }

  // Whether a row is like the others beyond doubt, and so no title.
  bool IsFull(const Row& row) const {
    const auto fits = [&](size_t i) {
      return columns_[i].Mostly(columns_[i].tokens) ? !Contains(row.cells[i], " ") : true;
    };
    if (row.cells.size() < std::min<size_t>(width_, 2) || row.cells.size() > width_) return false;
    for (size_t i = 0; i < row.cells.size(); ++i) {
      if (!fits(i) || (HoldsNumbers(i) && !IsNumberOrMark(row.cells[i]))) return false;
    }
    return true;
  }

  [[noreturn]] void Fail(const Row& row, const std::string& cause) const {
    body_.file.Fail(row.line.number,
                    text::Quote(row.line.text) + " " + cause + ": mend it, " +
                        (row.line.number == first_.line.number ? "put # before it, " : "") +
                        (asked_.column == 0 ? "or give --column N" : "or give another --column"));
  }

  // In "ice cream 8", the phrase has shifted a table of one word and its numbers.
  std::optional<std::string> PhraseOf(const Row& row) const {
    if (delimiter_ != ' ' || row.cells.size() <= width_) return std::nullopt;
    const size_t last = column_ + row.cells.size() - width_;
    for (size_t i = 0; i < width_; ++i) {
      if (i != column_ && !HoldsNumbers(i)) return std::nullopt;
    }
    for (size_t i = 0; i < row.cells.size(); ++i) {
      const bool inside = i >= column_ && i <= last;
      if (i != last && inside == IsNumberOrMark(row.cells[i])) return std::nullopt;
    }
    return row.cells[column_] + " " + row.cells[last];
  }

  std::string WordOf(const Row& row) const {
    if (IsRule(row)) return "";
    if (const auto phrase = PhraseOf(row)) return *phrase;
    const std::string_view word = Cell(row.cells, column_);
    if (row.width <= column_) Fail(row, "has no column " + text::Grouped(column_ + 1));
    if (Contains(word, "\n")) Fail(row, "has several lines in the words' column");
    if (asked_.column > 0) return std::string(word);

    // A row may stop short if its word is plain, and only numbers stand before it.
    bool placed = !word.empty() && !Contains(word, " ");
    for (size_t i = 0; i < column_; ++i) placed &= HoldsNumbers(i);
    if (row.cells.size() > width_ || (row.width < width_ && !placed)) {
      Fail(row, "has " + text::Counted(row.width, "cell") + ", and the other rows have " +
                    text::Grouped(width_));
    }
    for (size_t i = 0; i < row.cells.size(); ++i) {
      const std::string& cell = row.cells[i];
      if (i == column_ || IsMissing(cell) || IsNumberOrMark(cell)) continue;
      // A number or a tag in the word's place, beside a word, shows that the row is turned.
      const bool turned = columns_[i].Count(cell) <= 1 && !Contains(cell, " ") &&
                          !IsPartOfSpeech(cell) &&
                          (IsNumberOrMark(word) || IsPartOfSpeech(word) ||
                           (columns_[i].HoldsTags() && columns_[i].Count(word) > 1));
      if (HoldsNumbers(i) || turned || word.empty())
        Fail(row, "is unlike the other rows in column " + text::Grouped(i + 1));
    }
    return std::string(word);
  }

  const Body& body_;
  const FileOptions& asked_;
  char delimiter_;
  Row first_;
  bool headed_ = false;
  std::vector<Column> columns_;
  size_t width_ = 0;
  size_t column_ = 0;
};

}  // namespace

bool ParseTable(const Body& body, WordSink& sink) {
  const FileOptions& asked = body.file.options();
  const std::string_view delimiters = asked.format == "csv"   ? ";,"
                                      : asked.format == "tsv" ? "\t"
                                                              : "\t;,|: ";
  const bool named = !asked.format.empty() || asked.column > 0;
  for (const char delimiter : delimiters) {
    // To a user who says that it is a table, it may be one of a single column.
    const bool last = named && delimiter == delimiters.back();
    Table table(body, delimiter);
    if (!(last || SplitsLines(body.lines, delimiter)) || !table.Survey()) continue;
    table.Read(sink);
    return true;
  }
  return false;
}

}  // namespace hops::read
