#include "hops/datasets/read/rule_line.h"

#include "hops/datasets/read/lines.h"
#include "hops/support/utf8.h"

namespace hops::read {
namespace {

constexpr std::string_view kArrows[] = {"::=", "->", "=>", "→", "⇒", "⟶", "↔", "⇔"};

bool IsArrow(std::string_view field) { return bool(Match<"(::=|<?(--?|==?)>|[→⇒⟶↔⇔])$">(field)); }

// `arrow` is a part of `text`.
Sides Around(std::string_view text, std::string_view arrow) {
  const size_t at = arrow.data() - text.data();
  return {Trim(text.substr(0, at)), Trim(text.substr(at + arrow.size())), arrow.size() > 1,
          bool(Match<"[<↔⇔]">(arrow))};
}

// "a::=b", "a-> b". In "a-->b" the first dash belongs to the arrow, unless it is a letter.
std::optional<Sides> AtTightArrow(std::string_view text, const RuleSyntax& syntax) {
  for (const std::string_view arrow : kArrows) {
    size_t at = text.find(arrow);
    if (at == kNowhere) continue;
    if (text.find(arrow, at + 1) != kNowhere) break;
    const size_t end = at + arrow.size();
    while (at > 0 && IsArrow(text.substr(at - 1, end - at + 1)) &&
           syntax.letters.find(text[at - 1]) == kNowhere)
      --at;
    return Around(text, text.substr(at, end - at));
  }
  return std::nullopt;
}

std::optional<Sides> AtOnly(std::string_view text, char delimiter) {
  const size_t at = text.find(delimiter);
  if (at == kNowhere || at != text.rfind(delimiter)) return std::nullopt;
  return Around(text, text.substr(at, 1));
}

}  // namespace

bool HasArrow(std::string_view text) {
  return std::ranges::any_of(kArrows, [text](auto arrow) { return Contains(text, arrow); });
}

char DelimiterOfRules(std::string_view text) {
  return SplitSides(text) ? ' ' : Contains(text, ";") ? ';' : Contains(text, ",") ? ',' : ' ';
}

std::optional<Sides> SplitSides(std::string_view text, const RuleSyntax& syntax) {
  if (syntax.delimiter != ' ' && !HasArrow(text)) return AtOnly(text, syntax.delimiter);
  const std::vector<std::string_view> fields = Split(text, " \t", text.size());
  const auto is_between = [&](std::string_view arrow) {
    const bool spelt = arrow.size() == 3 && arrow != "::="
                           ? Contains(syntax.start_and_goal, arrow)
                           : arrow.find_first_not_of(syntax.start_and_goal) == kNowhere;
    // In the first line, "<->" is the goal.
    const size_t shaft = syntax.letters.empty() ? 0 : fields[1].find(arrow);
    return !spelt && (fields[0].ends_with(arrow) || fields[1].starts_with(arrow) ||
                      (shaft != 0 && shaft != kNowhere &&
                       IsArrow(fields[1].substr(0, shaft + arrow.size()))));
  };
  if (fields.size() == 2 && std::ranges::none_of(kArrows, is_between))
    return Sides{fields[0], fields[1]};
  if (!HasArrow(text)) return AtOnly(text, '\t');
  // "a -> b", "the cat -> a dog", "a ->".
  if (fields.size() == 3 && IsArrow(fields[1])) return Around(text, fields[1]);
  const auto arrows = std::ranges::count_if(fields, IsArrow);
  if (arrows == 0) return AtTightArrow(text, syntax);
  return arrows == 1 ? std::optional(Around(text, *std::ranges::find_if(fields, IsArrow)))
                     : std::nullopt;
}

bool IsQuoted(const std::optional<Sides>& sides, char quote) {
  const auto quoted = [quote](std::string_view side) {
    return side.starts_with(quote) && Unquote(side) != side;
  };
  return sides && quoted(sides->left) && (quoted(sides->right) || sides->right.empty());
}

std::optional<std::string_view> Labelled(std::string_view text,
                                         std::initializer_list<std::string_view> labels) {
  const Groups own = Match<R"((\w+)\s*[:=]\s*(.*))">(text);
  return IsOneOf(own[1], labels) && !HasArrow(text) ? std::optional(own[2]) : std::nullopt;
}

void Alphabet::Add(std::string_view text) {
  for (size_t at = 0; at < text.size();) letters_.insert(utf8::Next(text, at));
}

std::u32string Alphabet::Fixed(std::string_view text) const {
  std::u32string fixed;
  for (size_t at = 0; at < text.size();) {
    const char32_t letter = utf8::Next(text, at);
    if (letter > ' ' && !letters_.contains(letter)) fixed += letter;
  }
  return fixed;
}

size_t Alphabet::Foreign(std::string_view text) const {
  const std::u32string fixed = Fixed(text);
  return std::set(fixed.begin(), fixed.end()).size();
}

}  // namespace hops::read
