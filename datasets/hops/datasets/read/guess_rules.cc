// Any text may be a string of a rewrite puzzle, so what is a comment or a title depends on the
// letters that the rest of the file uses.
#include "hops/datasets/read/guess.h"
#include "hops/datasets/read/rule_line.h"
#include "hops/datasets/read/unicode.h"
#include "hops/datasets/text/message.h"

namespace hops::read {
namespace {

std::optional<Sides> LooseSides(std::string_view text) {
  return SplitSides(text, {.delimiter = DelimiterOfRules(text)});
}

void DropComments(TextFile& file, Head& lines) {
  Alphabet letters;
  for (Line& line : lines) {
    // In "a -> #b" the mark begins the right side.
    const auto before = SplitSides(WithoutComment(line.text));
    if (!IsComment(line.text) && before &&
        (!before->right.empty() || Split(line.text, " \t", 4).size() > 3)) {
      line.text = WithoutComment(line.text);
    }
    // "#ab# #ba#" uses the mark as a letter; "#a b" may be a rule that was commented out.
    const bool data = !IsComment(line.text) || Match<R"(#+[^#\s].*#|/+[^/\s].*/)">(line.text);
    if (data && SplitSides(line.text)) letters.Add(line.text);
  }
  std::erase_if(lines, [&](const Line& line) {
    const std::optional<Sides> sides = IsComment(line.text) ? SplitSides(line.text) : std::nullopt;
    if (!sides) return IsComment(line.text) || line.text == "," || line.text == ";";
    const bool bare = sides->left == "#" || sides->left == "//";
    const bool foreign = letters.Foreign(line.text.substr(0, 1)) > 0;
    if (foreign && (bare || letters.Foreign(sides->right) > 0)) return true;
    // "# rules" and "# a -> b" are comments even where # is a letter; "# b" and "# -> b" are not.
    const bool remark = foreign || (sides->arrow ? Split(sides->left, " \t", 2).size() > 1
                                                 : bare && letters.Foreign(sides->right) > 1);
    file.Note(line.number,
              (remark ? "skipped the comment " : "this is no comment: ") + text::Quote(line.text));
    return remark;
  });
}

bool IsTitleOfRules(const TextFile& file, const Head& lines, size_t i) {
  const std::string_view text = lines[i].text;
  const Line& next = lines[i + 1];
  if (Labelled(text, {"start"})) return false;
  if (IsMarkedTitle(lines, i)) return true;
  Alphabet letters;
  std::vector<Sides> below;
  for (const Line& line : std::span(lines).subspan(i + 1)) {
    if (const auto sides = LooseSides(line.text)) below.push_back(*sides);
    if (LooseSides(line.text) || HasArrow(line.text)) letters.Add(Nfc(line.text) + ",;");
  }
  if (below.empty() || HasArrow(text)) return false;
  const bool prose = IsCapitalised(text) || text.ends_with(':');
  const std::optional<Sides> own = LooseSides(text);
  if (!own || own->right.empty()) {
    const std::vector<std::string_view> fields = Split(text, " \t", 3);
    if (prose) return fields.size() > 2 || letters.Foreign(text) > 1;
    return letters.Foreign(text) > 2 && letters.Foreign(fields[0]) > 0 &&
           (fields.size() > 2 || next.after_blank);
  }
  // Two words are a title only if, as start and goal, they have no route, and the next line can
  // take their place.
  const auto applies = [&](std::string_view start, size_t first) {
    return std::ranges::any_of(std::span(below).subspan(first), [&](const Sides& rule) {
      return Contains(start, Unquote(Split(rule.left.empty() ? "?" : rule.left, " ", 9).back()));
    });
  };
  const std::optional<Sides> query = LooseSides(next.text);
  if (letters.Fixed(Nfc(own->left)) == letters.Fixed(Nfc(own->right)) || i + 2 == lines.size() ||
      HasArrow(next.text) || (query && !IsCapitalised(query->left) && !applies(query->left, 1)) ||
      letters.Foreign(own->left) == 0) {
    return false;
  }
  if (IsOneOf(own->left, {"start", "from"}) && IsOneOf(own->right, {"goal", "to", "end"}))
    return true;
  if (!(prose || next.after_blank) || letters.Foreign(text) <= 3 ||
      letters.Foreign(own->right) == 0)
    return false;
  const bool titular = next.after_blank || Find<R"((?i)puzzle|rewrit|rule|ample|\d)">(text);
  if (!applies(own->left, 0) || (titular && !(query && Contains(own->left, query->left))))
    return true;
  file.Fail(
      lines[i].number,
      text::Quote(text) +
          " may be a title, or the start and the goal: put # before it, or give --format rules");
}

}  // namespace

void DropRemarks(TextFile& file, std::vector<Line>& lines) {
  DropComments(file, lines);
  const size_t titles =
      SkipTitle(file, lines, [&](size_t i) { return IsTitleOfRules(file, lines, i); });
  lines.erase(lines.begin(), lines.begin() + static_cast<ptrdiff_t>(titles));
}

}  // namespace hops::read
