// What stands above the data of a dictionary, of queries or of a board.
#include "hops/datasets/read/guess.h"
#include "hops/datasets/read/queries.h"
#include "hops/datasets/read/unicode.h"
#include "hops/support/utf8.h"

namespace hops::read {
namespace {

// Whether no line in the later part of the file begins in the case that line i does.
bool StandsOut(const TextFile& file, const Head& head, size_t i) {
  const std::string_view later = From(file, head[std::max(i + 1, head.size() * 3 / 4)]);
  if (Match<R"(["\[]?\p{Lu}(\p{Ll}| \p{Ll}))">(head[i].text))
    return !Find<R"((?m)^[ \t"]*\p{Lu}\p{Ll})">(later);
  return Match<R"(\p{Lu}+$)">(head[i].text) && !Find<R"((?m)^[ \t"]*\p{Lu})">(later);
}

Title TitleOf(const TextFile& file, const Head& head, size_t i) {
  const std::string_view text = head[i].text;
  const Line& next = head[i + 1];
  if ((IsMarkedTitle(head, i) || text.ends_with(':')) && HasLetter(head.back().text))
    return Title::kStandsOut;
  if (IsAlphabetic(text) && IsAlphabetic(next.text) && !next.after_blank && !NamesWords(text))
    return Title::kNo;
  // Prose, or headings such as "Wort;Anzahl". "Aachen,12" is a row.
  if (Match<R"([^\s,;|]+,? |("?\p{Lu}\pL*"?([,;|\t]+|$))+$)">(text) && StandsOut(file, head, i))
    return Title::kStandsOut;
  const bool apart = IsSetOff(head, i) || Find<R"((?i)(^|[,;\t"])words?[,;\t"])">(next.text);
  const auto sentence = [](auto own) { return Match<R"(\p{Lu}\p{Ll}+( \pL+)* \p{Ll}+\b)">(own); };
  if (apart && Match<R"(\pL[\pL\d]+ [\pL\d].*\pL)">(text)) return Title::kApart;
  return sentence(text) && !sentence(head.back().text) ? Title::kApart : Title::kNo;
}

// "source target" is a query too, unless a delimiter shows that this is a table.
bool IsQueryHeadings(const Line& line) {
  const Fields fields = QueryFields(line.text);
  return fields.size() == 2 &&
         IsOneOf(fields[0], {"start", "from", "begin", "first", "source", "word1"}) &&
         IsOneOf(fields[1], {"goal", "to", "end", "last", "second", "target", "word2"}) &&
         (fields[0].size() != fields[1].size() || line.text.find_first_of(",;\t") != kNowhere);
}

// Every query must get its answer, in order, so a line that may be a mistyped query is no title.
bool IsTitleOfWords(const Line& line, const Line& next) {
  const Fields fields = QueryFields(line.text);
  if (fields.empty() || line.text.ends_with(':')) return true;
  const bool prose = IsCapitalised(fields[0]);
  if (fields.size() == 1 || IsQueryHeadings(next)) return prose || next.after_blank;
  const bool sentence = prose && (next.after_blank || !IsCapitalised(fields[1]));
  const bool alike = utf8::Length(fields[0]) == utf8::Length(fields[1]);
  return alike ? fields.size() > 2 && sentence : fields.size() > 2 || sentence;
}

// "Level 2" is a title. "NaN 20", "x -1 -1" and "Query 1 20" are mistyped rows.
bool IsTitleOfNumbers(const TextFile& file, const Line& line) {
  if (Match<R"((?i)\W?(to|end|goal|target)\W?[\s,;|]+[^\s,;|]+$)">(line.text))
    file.Fail(line.number, "a row is FROM TO, but these columns are the other way round");
  const std::string plain = WithoutArrows(WithoutComment(line.text).substr(0, 2'000));
  const Fields fields = Split(plain, kCellSeparators, 100);
  const auto numbers = std::ranges::count_if(fields, [](auto own) { return !HasLetter(own); });
  const auto is_word = [](auto own) { return HasLetter(own) && !LabelOf(own); };
  const auto words = std::ranges::count_if(fields, is_word);
  return !Find<R"(\d)">(plain) ||
         (Match<R"(\W?\pL\p{Ll}+\b|\p{Lu}{2})">(plain) && words >= numbers &&
          (words > 1 || Match<R"(\W?\p{Lu}\pL+ )">(line.text)));
}

}  // namespace

Top GuessTop(const TextFile& file) {
  Top top = {HeadOf(file), {}, 0, {}};
  const Head& head = top.lines;
  for (size_t i = 0; i + 1 < head.size(); ++i) {
    const std::string_view text = head[i].text;
    // In a list of numbers, the first stays an entry.
    const bool count = WholeNumber(text) && text[0] != '0' && HasLetter(head[i + 1].text);
    const bool named = NamesWords(text) && Find<R"(\.[ct]sv$)">(file.name());
    top.titles.push_back(count || named ? Title::kStandsOut : TitleOf(file, head, i));
    if (top.titles[i] == Title::kNo) break;
    if (count || IsMarkedTitle(head, i) || text.ends_with(':')) {
      top.sure = i + 1;
    } else if (IsAlphabetic(text)) {
      if (!NamesWords(text) && !IsSetOff(head, i) && !WholeNumber(head[i + 1].text)) break;
      top.sure = i + 1;
      top.heading = head[i];
    }
    if (count) break;
  }
  return top;
}

size_t FirstQueryLine(TextFile& file, bool of_words, bool unfinished) {
  Head head = HeadOf(file);
  if (unfinished) head.push_back({"?", SIZE_MAX});
  const size_t first = SkipTitle(file, head, [&](size_t i) {
    if (IsQueryHeadings(head[i]) || IsMarkedTitle(head, i)) return true;
    return of_words ? IsTitleOfWords(head[i], head[i + 1]) : IsTitleOfNumbers(file, head[i]);
  });
  return head.empty() ? 1 : head[first].number;
}

size_t FirstBoardLine(TextFile& file) {
  const Head head = HeadOf(file);
  const size_t titles = SkipTitle(file, head, [&](size_t i) {
    // "Snakes:" labels the jumps below it.
    return !(LabelOf(Trim(WithoutArrows(head[i].text))) && Find<R"(\d)">(head[i + 1].text)) &&
           IsTitleOfNumbers(file, head[i]);
  });
  return head.empty() ? 1 : head[titles].number;
}

}  // namespace hops::read
