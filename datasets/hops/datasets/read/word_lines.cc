// The formats of a dictionary that have no columns.
#include "hops/datasets/read/guess.h"
#include "hops/datasets/read/hunspell.h"
#include "hops/datasets/read/table.h"
#include "hops/datasets/read/unicode.h"
#include "hops/datasets/read/word_formats.h"
#include "hops/datasets/text/message.h"
#include "hops/support/utf8.h"

namespace hops::read {
namespace {

bool IsNamed(const Body& body) { return !body.file.options().format.empty(); }

// Without its comment, closing comma, quotes and remark: `"cold",` and `cold (adj)` are `cold`.
std::string_view EntryOf(std::string_view text) {
  if (Contains(text, " ") || Contains(text, "\t")) text = WithoutComment(text);
  while (text.ends_with(',') || text.ends_with(';')) text.remove_suffix(1);
  if (text.ends_with(')') || text.ends_with(']')) {
    if (const Groups own = Match<R"((\S+)\s+[(\[][^()\[\]]*.$)">(text)) return own[1];
  }
  return Unquote(text);
}

// The word in "COLD of low heat", "cold - of low heat", "cold: of low heat" or "cold (adj) ...".
std::string_view Headword(std::string_view text) {
  const Groups own = Match<
      R"((\p{Lu}[\p{Lu}\pM'-]*)\s+(?:\p{Lu}?[^\p{Lu}].*)?\p{Ll}|(\pL[\pL\pM'-]*)(?::\s+\S+\s|\s+[-–—=]\s|\s+[(\[]))">(
      text);
  return own[own[1].empty() ? 2 : 1];
}

// Unlike "ice cream", "1. cold" and "cold -> colder" are lines of another format.
bool IsMarkedUp(std::string_view phrase) {
  // Spares most phrases the patterns below, which are slow.
  if (Match<R"([A-Za-z][a-z]+( [A-Za-z]+)+$)">(phrase)) return false;
  // "CG Roosweg" is a name, and no definition.
  return (!Headword(phrase).empty() && Find<R"(\PL\p{Ll}|[:(\[]| - )">(phrase)) ||
         Match<R"(\d+[.)]\s|[-*+•]\s|.*(=|->|→))">(phrase);
}

// A slash in "km/h" or "kg/m³" does not part two words.
bool IsUnit(std::string_view entry) { return Match<R"(\pL+/[hmsu][²³]?$)">(entry).matched; }

}  // namespace

bool ParseList(const Body& body, WordSink& sink) {
  Lines lines = body.lines;
  size_t odd = 0;  // Entries with spaces or a row's punctuation.
  for (;;) {
    sink.TakeSimpleLines(lines);
    const std::optional<Line> line = lines.NextData();
    if (!line) break;
    const std::string_view entry = EntryOf(line->text);
    const bool phrase = Contains(entry, " ");
    if (phrase && body.titular && sink.entries() == 0) return false;
    odd += phrase || entry.find_first_of("\t,;:|/") != kNowhere ? 1 : 0;
    if (HasRowPunctuation(entry) ? !IsUnit(entry) : phrase && IsMarkedUp(entry))
      sink.Suspect(entry, line->number);
    sink.Take(entry, line->number);
  }
  if (IsNamed(body)) return true;
  if (odd * 2 > sink.entries()) return false;
  sink.CheckSuspects(
      "--column N for a table, --format hunspell for stems, or --format list for the lines as they "
      "stand");
  return true;
}

bool ParseWrapped(const Body& body, WordSink& sink) {
  const auto splits = [&](char own) { return SplitsLines(body.lines, own); };
  constexpr std::string_view kDelimiters = ",;|\t";
  const auto found = std::ranges::find_if(kDelimiters, splits);
  const char delimiter = found == kDelimiters.end() ? ' ' : *found;
  if (!IsNamed(body) && delimiter == ' ' && !Contains(body.lines.rest(), " ")) return false;
  Column all;
  std::string previous;
  size_t rows = 0;
  bool headings = false;  // A table that has lost its rows is no list.
  // Each kind of evidence that every cell is a word.
  bool equally_long = true;
  bool in_order = true;
  bool continued = true;
  bool goes_on = true;
  for (Rows table(body.file, body.lines, delimiter); const auto row = table.Next(); ++rows) {
    headings = rows == 0 && delimiter != ' ' && IsHeadings(row->cells);
    continued &= std::exchange(goes_on, row->width > row->cells.size() && delimiter != '\t');
    for (const std::string& cell : row->cells) {
      if (cell.empty()) continue;
      const bool phrase = Contains(cell, " ");
      if (phrase && rows == 0 && body.titular && row->cells.size() == 1) return false;
      if (!IsNamed(body) && (!HasLetter(cell) || IsNumeric(cell))) return false;
      // A line without the delimiter may be several words, split by spaces.
      if (HasRowPunctuation(cell) || cell[0] == '(' || cell[0] == '[' ||
          (phrase && (row->width == 1 || IsMarkedUp(cell))))
        sink.Suspect(cell, row->line.number);
      std::string word = NormalizeAt(body.file, row->line.number, cell, {});
      equally_long &= previous.empty() || utf8::Length(word) == utf8::Length(previous);
      in_order &= previous <= word;
      previous = std::move(word);
      all.Add(cell);
      sink.Take(cell, row->line.number);
    }
    if (rows > 0 && !equally_long && !in_order && !continued && !IsNamed(body)) return false;
  }
  const bool evident =
      (rows == 1 && !headings) || equally_long || in_order || (rows > 1 && continued && !goes_on);
  if (IsNamed(body) ? body.titular && !evident
                    : !evident || all.cells <= rows || !all.Mostly(all.tokens) ||
                          (rows > 1 && all.Repeats())) {
    return false;
  }
  sink.CheckSuspects("--format list");
  return true;
}

bool ParseDefinitions(const Body& body, WordSink& sink) {
  Column words;
  size_t defined = 0;
  size_t lines_seen = 0;
  std::optional<Line> misfit;
  const size_t spaces = Occurrences(body.lines.rest(), ' ');
  for (Lines lines = body.lines; const auto line = lines.NextData(); ++lines_seen) {
    if (lines_seen > spaces * 2) return false;  // Spares a large plain list the rest.
    const bool bare = IsAlphabetic(line->text);
    const std::string_view word = bare ? line->text : Headword(line->text);
    if (word.empty() || (bare && body.titular && lines_seen == 0)) {
      misfit = misfit.value_or(*line);
      continue;
    }
    defined += bare ? 0 : 1;
    words.Add(word);
    sink.Take(word, line->number);
  }
  if (defined == 0 || defined * 2 < lines_seen || words.HoldsTags()) return false;
  if (!misfit) return true;
  body.file.Fail(misfit->number, text::Quote(misfit->text) +
                                     " is not a word and its definition, as the other lines are: "
                                     "mend it, or give --column 1");
}

bool ParseKnuth(const Body& body, WordSink& sink) {
  const std::string_view text = body.file.text();
  const std::optional<Line> first = Lines(body.lines).NextData();
  const bool marked = first && Match<R"(\*|[a-z]{5}\b)">(first->text) &&
                      Find<R"((?m)^\s*(\* File "|[a-z]{5}[*+]\d))">(text);
  if (!marked && !IsNamed(body)) return false;
  Lines lines = body.lines;
  while (const auto line = lines.NextData()) {
    if (line->text.starts_with('*')) continue;
    // Five letters, then * or + for a common word, then its counts in seven texts.
    const Groups entry = Match<R"((\pL.{4})(?:[*+ ][\d,]*)?$)">(line->text);
    if (!entry) {
      body.file.Fail(line->number, text::Quote(line->text) +
                                       " is no entry of words.dat: mend it, or give --format list");
    }
    sink.Take(entry[1], line->number);
  }
  if (IsNamed(body) || !Contains(text, "* File \"") || Contains(text, "* End of file")) return true;
  body.file.Fail(lines.number(),
                 "the closing '* End of file' is missing: the file is truncated, and only "
                 "--format knuth reads it");
}

bool ParseStems(const Body& body, WordSink& sink) {
  // Authors indent their licence by a tab, which Hunspell ignores.
  const bool indented = !Find<R"((?m)^[^\s#/])">(body.lines.rest());
  for (Lines lines = body.lines; !lines.rest().empty();) {
    const std::string_view raw = lines.NextRaw();
    const std::string_view text = Trim(raw);
    if (text.empty() || IsComment(text) || IsFence(text) || (raw[0] == '\t' && !indented)) continue;
    const std::string stem = SplitDicLine(text).stem;
    if (body.titular && sink.entries() == 0 && Contains(stem, " ")) return false;
    sink.Take(stem, lines.number());
  }
  sink.Note(0, "was read as Hunspell's stems alone, without the forms that affixes give");
  return true;
}

}  // namespace hops::read
