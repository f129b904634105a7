// Reads a dictionary in the one format that fits the whole file.
#include <span>

#include "hops/datasets/read/guess.h"
#include "hops/datasets/read/hunspell.h"
#include "hops/datasets/read/unicode.h"
#include "hops/datasets/read/word_formats.h"
#include "hops/datasets/text/message.h"
#include "hops/support/utf8.h"

namespace hops {
namespace read {
namespace {

struct Format {
  std::string_view flag;  // What chooses it.
  bool (*parse)(const Body&, WordSink&);
  Title least = Title::kApart;  // What a line must be, to be skipped as a title.
};

constexpr Format kList = {"--format list", ParseList};
constexpr Format kKnuth = {"--format knuth", ParseKnuth};
constexpr Format kTable = {"--column N", ParseTable};
constexpr Format kDefinitions = {"--column 1", ParseDefinitions};
// Any line of words could be data here.
constexpr Format kWrapped = {"--format wrapped", ParseWrapped, Title::kStandsOut};
constexpr Format kStems = {"--format hunspell", ParseStems};

struct Reading {
  const Format& format;
  size_t titles;  // How many of the top lines it skipped.
  WordSink sink;
};

// Parses the file, and again below its first line for as long as that is the misfit and may be a
// title. If it does not fit, `misfit` gets the reason, unless it has one.
std::optional<Reading> Fit(const Format& format, const TextFile& file, const Top& top,
                           const WordOptions& options, std::optional<InputError>& misfit) {
  std::optional<InputError> last;
  for (size_t titles = top.sure;; ++titles) {
    const size_t first = titles < top.lines.size() ? top.lines[titles].number : 1;
    const bool titular = titles < top.titles.size() && top.titles[titles] >= format.least;
    try {
      WordSink sink(file, options);
      if (format.parse({file, Lines(file.text(), first), titular}, sink))
        return Reading{format, titles, std::move(sink)};
    } catch (const InputError& error) {
      last = error;
      if (error.line() != first) break;
    }
    if (!titular) break;
  }
  if (!misfit) misfit = last;
  return std::nullopt;
}

std::vector<const Format*> FormatsFor(const FileOptions& asked) {
  if (asked.format == "list") return {&kList};
  if (asked.format == "knuth") return {&kKnuth};
  if (asked.format == "wrapped") return {&kWrapped};
  if (asked.format == "hunspell") return {&kStems};
  if (!asked.format.empty() || asked.column > 0) return {&kTable};
  return {&kKnuth, &kList, &kDefinitions, &kTable, &kWrapped};
}

// The first line with more than a word on it.
std::optional<Line> FirstRow(Lines lines) {
  std::optional<Line> line = lines.NextData();
  while (line && !Contains(line->text, " ") && !HasRowPunctuation(line->text))
    line = lines.NextData();
  return line;
}

Reading OnlyFit(const TextFile& file, const Top& top, const WordOptions& options) {
  const Lines data(file.text(), top.lines.empty() ? 1 : top.lines[top.sure].number);
  const auto fail = [&](const std::string& cause) {
    const std::optional<Line> row = FirstRow(data);
    file.Fail(row ? row->number : 0, (row ? text::Quote(row->text) + ": " : "") + cause);
  };
  std::optional<Reading> chosen;
  std::optional<InputError> misfit;
  for (const Format* format : FormatsFor(file.options())) {
    std::optional<Reading> reading = Fit(*format, file, top, options, misfit);
    if (reading && !chosen) {
      chosen.emplace(*std::move(reading));
    } else if (reading && reading->sink.list() != chosen->sink.list()) {
      fail("the file has two readings: choose one with " + std::string(chosen->format.flag) +
           " or " + std::string(format->flag));
    }
  }
  if (!chosen && misfit) throw InputError(*misfit);
  if (const size_t column = file.options().column; !chosen && column > 0)
    fail("column " + text::Grouped(column) + " holds no words: give another --column");
  if (!chosen) {
    fail(
        "no format fits the whole file: give --column N for a table, --format wrapped for "
        "several words a line, --format hunspell for stems, or --format list");
  }
  return *std::move(chosen);  // NOLINT(bugprone-unchecked-optional-access): `fail` throws.
}

// A list with nothing but a word on each line has no other reading, and hides no word. So it alone
// can be read without its words of other lengths.
std::optional<Reading> BareList(const TextFile& file, const Top& top, const WordOptions& options) {
  if (top.heading || !(file.options().format.empty() && file.options().column == 0)) return {};
  WordSink sink(file, options);
  Lines lines(file.text(), top.lines.empty() ? 1 : top.lines[top.sure].number);
  for (sink.TakeSimpleLines(lines); const auto line = lines.NextData();
       sink.TakeSimpleLines(lines)) {
    if (HasRowPunctuation(line->text) || line->text.find_first_of(" *+") != kNowhere) return {};
    sink.Take(Unquote(line->text), line->number);
  }
  return Reading{kList, top.sure, std::move(sink)};
}

// Fails if a line above the JSON is neither a title nor code, as it may hold a word.
void CheckAbove(const TextFile& file, const Literal& literal) {
  const Top top = GuessTop(file);
  for (size_t i = 0; i < top.lines.size() && top.lines[i].number < literal.line; ++i) {
    const Line& line = top.lines[i];
    if (i < top.sure || (i < top.titles.size() && top.titles[i] != Title::kNo) ||
        Match<R"(.*=|.*[;:]$|(import|from|package) )">(line.text))
      continue;
    file.Fail(line.number, text::Quote(line.text) +
                               " stands above JSON: put # before it, or give --format list");
  }
}

// Fails if that line is no word of the list, but would join its ladders.
void CheckHeading(const TextFile& file, const Line& heading, const WordList& list,
                  const WordOptions& options) {
  const std::string word = NormalizeAt(file, heading.number, heading.text, options);
  const Dictionary dictionary = list.OfLength(utf8::Length(word));
  const auto neighbours = std::ranges::count_if(
      dictionary.words(), [&](const auto& other) { return utf8::Distance(word, other) == 1; });
  if (neighbours == 0 || dictionary.Contains(word)) return;
  file.Fail(heading.number,
            text::Quote(heading.text) +
                " may be a heading or a word: put # before it, or give --format list");
}

// Fails if a lone word was skipped right above the rows, where it may be a row that lacks its
// cells.
void CheckLoneTitle(const TextFile& file, const Line& title, const Line& next) {
  Cells cells;
  for (const std::string_view cell : Split(next.text, ",;|\t\" ", 100)) cells.emplace_back(cell);
  if (!IsAlphabetic(title.text) || IsHeadings(cells)) return;
  file.Fail(title.number,
            text::Quote(title.text) +
                " may be a title or a word: put # before it, or write it as the other lines");
}

WordList ReadText(TextFile& file, WordOptions options) {
  const Top top = file.options().format == "list" ? Top() : GuessTop(file);
  const Groups flagged =
      file.options().format.empty() && file.options().column == 0 && IsDicName(file.name())
          ? Find<R"((?m)^[^\s/#]+/\S)">(file.text())
          : Groups();
  if (flagged) {
    file.Fail(LineAt(file.text(), flagged[0].data() - file.text().data()),
              "has Hunspell's affix flags, but no .aff file beside it to say which words they "
              "give; --format hunspell reads the stems alone");
  }
  std::optional<Reading> bare = BareList(file, top, options);
  options.length.reset();
  Reading reading = bare ? *std::move(bare) : OnlyFit(file, top, options);
  for (const Line& line : std::span(top.lines).first(reading.titles)) {
    const std::optional<uint64_t> count = WholeNumber(line.text);
    if (!count) NoteTitle(file, line);
    if (!count || reading.format.flag == kStems.flag) continue;
    const size_t entries = reading.sink.entries();
    file.Note(line.number,
              "skipped the count " + text::Quote(line.text) +
                  (*count == entries ? "" : ", though " + text::Grouped(entries) + " follow") +
                  (*count > entries ? "; is the file truncated?" : ""));
  }
  if (reading.titles < top.lines.size() && NamesWords(top.lines[reading.titles].text)) {
    const Line& first = top.lines[reading.titles];
    file.Note(first.number,
              text::Quote(first.text) + " was read as a word; if it is a heading, put # before it");
  }
  if (reading.titles > top.sure)
    CheckLoneTitle(file, top.lines[reading.titles - 1], top.lines[reading.titles]);
  if (top.heading) CheckHeading(file, *top.heading, reading.sink.list(), options);
  return reading.sink.Finish(file);
}

}  // namespace

bool Fits(const Dictionary& dictionary, const Query<Word>& query) {
  return utf8::Distance(query.start, query.goal) < 2 ||
         (!dictionary.words().empty() &&
          IsInScriptsOf(query.start + query.goal, dictionary.alphabet()));
}

std::string MisfitMessage(const Query<Word>& query, const std::string& doubts) {
  return "no word has the length and script of " + text::Quote(query.start) +
         ", so this guess may be wrong: " + doubts;
}

}  // namespace read

WordList ReadWords(TextFile& file, const WordOptions& options) {
  read::CheckFormat(file, {"list", "wrapped", "table", "csv", "tsv", "hunspell", "knuth", "json"});
  const std::string& format = file.options().format;
  read::WordSink sink(file, options);
  if (file.hunspell() != nullptr && format.empty()) {
    read::ExpandHunspell(file, options, sink);
    return sink.Finish(file);
  }
  if (format.empty() || format == "json") {
    if (const auto literals = read::FindLiterals(file); !literals.empty()) {
      read::CheckAbove(file, literals[0]);
      read::ParseWordLiterals(file, literals, sink);
      return sink.Finish(file);
    }
  }
  if (format == "json") file.Fail(0, "holds no JSON");
  return read::ReadText(file, options);
}

}  // namespace hops
