// Where the words are, in a table or in JSON.
#include "hops/datasets/read/guess.h"
#include "hops/support/utf8.h"

namespace hops::read {
namespace {

bool NamesList(std::string_view key) {
  return NamesWords(key) ||
         IsOneOf(key, {"data", "list", "items", "answers", "solutions", "guesses", "allowed"});
}

}  // namespace

bool NamesWords(std::string_view name) {
  return IsOneOf(name, {"word", "words", "wordlist", "word_list", "wordform", "headword", "lemma",
                        "term", "token", "entry", "entries", "dictionary", "ngram", "ortho"});
}

bool IsHeadings(const Cells& row, std::span<const Column> below) {
  bool named = false;
  for (size_t i = 0; i < row.size(); ++i) {
    const bool numbers = i < below.size() && below[i].Mostly(below[i].numbers);
    named |= numbers ? IsOneOf(row[i], {"count", "freq", "frequency", "rank"}) : NamesWords(row[i]);
    // "word,12", "word,a unit of speech" and, above other nouns, "word,noun" are entries.
    if (IsNumeric(row[i]) || Split(row[i], " ", 4).size() > 3 ||
        (i < below.size() && below[i].HoldsTags() && below[i].Count(row[i]) > 0))
      return false;
  }
  return named && row.size() > 1;
}

std::optional<size_t> GuessColumn(const TextFile& file, size_t line,
                                  std::span<const Column> columns, const Cells& headings,
                                  char delimiter) {
  const size_t named = std::ranges::find_if(headings, NamesWords) - headings.begin();
  const size_t asked = file.options().column;
  // Spaces do not show where a heading ends.
  if (asked > 0 || (named < headings.size() && delimiter != ' ')) {
    const size_t i = asked > 0 ? asked - 1 : named;
    if (i < columns.size() && columns[i].Mostly(columns[i].tokens * 2)) return i;
    return std::nullopt;
  }
  std::vector<size_t> varied;
  bool after_prose = false;  // Then the delimiter may be the prose's own punctuation.
  for (size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].Mostly(columns[i].words) && !columns[i].HoldsTags()) varied.push_back(i);
    after_prose |= varied.empty() && delimiter != '\t' && columns[i].Mostly(columns[i].phrases);
  }
  if (varied.empty() || after_prose) return std::nullopt;
  if (varied.size() == 1) return varied[0];
  file.Fail(line,
            "has several columns of words and no heading: choose one with --column N, or all "
            "with --format wrapped; --format list reads whole lines");
}

std::set<std::string> GuessWordLists(const TextFile& file, size_t line,
                                     std::set<std::string> names) {
  if (names.size() == 1 || std::ranges::all_of(names, NamesList)) return names;
  if (std::ranges::none_of(names, NamesWords))
    file.Fail(line, "holds several lists: name that of the words 'words'");
  std::erase_if(names, std::not_fn(NamesList));
  return names;
}

std::set<std::string> GuessWordMembers(TextFile& file, const Literal& literal) {
  // An object with more members is a dictionary, even if "words" is among its keys.
  constexpr size_t kMaxWrapperMembers = 8;
  const size_t column = file.options().column;
  std::set<std::string> all;
  std::set<std::string> lists;
  bool grouped = true;    // Whether all are under a length or an initial.
  bool numbered = false;  // As in {"1": "cold"}.
  ParseLiteral(file, literal, [&](const Event& event) {
    if (event.depth != 1 || event.kind == Event::kEnd) return;
    grouped &= event.opens() && (WholeNumber(event.key) || utf8::Length(event.key) == 1);
    numbered |= event.kind == Event::kString && WholeNumber(event.key);
    all.emplace(event.key);
    if (event.kind == Event::kArray || (event.opens() && NamesList(event.key)))
      lists.emplace(event.key);
  });
  if (column > 0) return column == 1 ? std::set<std::string>() : all;
  if (grouped && lists == all) return all;
  const bool named = lists.size() == 1 || std::ranges::any_of(lists, NamesList);
  if (named && all.size() <= kMaxWrapperMembers) return GuessWordLists(file, literal.line, lists);
  if (!lists.empty() || numbered || grouped)
    file.Fail(literal.line, "the words may be the keys (--column 1) or the values (--column 2)");
  file.Doubt(0, "the JSON object's keys were read as the words", "--column 2");
  return {};
}

}  // namespace hops::read
