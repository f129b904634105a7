// Punctuation around a puzzle's rules. It counts as such only if every rule has it.
#include <span>

#include "hops/datasets/read/head.h"
#include "hops/datasets/read/rule_line.h"
#include "hops/datasets/text/message.h"

namespace hops::read {
namespace {

// Takes the marks of a list off the rules, where the puzzle has no such letters.
void DropListMarks(TextFile& file, std::span<Line> rules, std::string_view start_and_goal) {
  const auto mark = [](const Line& line) {
    return Match<R"((?:\d+([.):])|([-*+•])\s)\s*(.+))">(line.text);
  };
  const auto is_marked = [&](const Line& line) {
    const Groups own = mark(line);
    const std::optional<Sides> rest = own ? SplitSides(own[3]) : std::nullopt;
    const bool spaced = own && absl::ascii_isspace(own[3].data()[-1]);
    return rest && !rest->left.empty() &&
           (!Contains(start_and_goal, own[own[1].empty() ? 2 : 1]) ||
            (spaced && Split(start_and_goal, " ", 3).size() < 3));
  };
  if (!rules.empty() && std::ranges::all_of(rules, is_marked)) {
    file.Note(rules[0].number, "the marks of a list were dropped; --format rules keeps them");
    for (Line& line : rules) line.text = mark(line)[3];
  }
  // A comma that no left side holds could never be removed.
  for (const std::string_view end : {",", ";"}) {
    const auto is_closed = [&](const Line& line) {
      return HasArrow(line.text) &&
             line.text.find(end) == (&line == &rules.back() && !line.text.ends_with(end)
                                         ? kNowhere
                                         : line.text.size() - 1);
    };
    if (rules.empty() || !rules[0].text.ends_with(end) || !std::ranges::all_of(rules, is_closed))
      continue;
    if (start_and_goal.find(end) + 1 == start_and_goal.size()) {
      file.Fail(rules[0].number, text::Quote(end) +
                                     " may close each line, or be a letter of the goal: remove it, "
                                     "or give --format rules");
    }
    if (Contains(start_and_goal, end)) continue;
    file.Note(rules[0].number,
              "each rule's closing " + text::Quote(end) + " was dropped; --format rules keeps it");
    for (Line& line : rules) line.text = Trim(line.text.substr(0, line.text.find(end)));
  }
}

}  // namespace

RuleSyntax TakeRuleSyntax(TextFile& file, std::vector<Line>& lines) {
  const bool free = file.options().format.empty();
  if (lines.empty()) file.Fail(0, "holds no puzzle: the first line is START GOAL");
  RuleSyntax syntax = {.delimiter = DelimiterOfRules(lines[0].text)};
  const auto start = Labelled(lines[0].text, {"start"});
  const auto goal =
      lines.size() > 1 ? Labelled(lines[1].text, {"goal", "target", "end"}) : std::nullopt;
  const std::optional<Sides> query = SplitSides(lines[0].text, syntax);
  if (start && goal) syntax = {.labelled = true};
  if (!syntax.labelled && !query) return syntax;
  const std::string ends = syntax.labelled
                               ? std::string(*start) + " " + std::string(*goal)
                               : std::string(query->left) + " " + std::string(query->right);
  if (!syntax.labelled && !query->arrow) syntax.start_and_goal = lines[0].text;
  syntax.letters = ends;
  if (!free) return syntax;

  const auto first = lines.begin() + (syntax.labelled ? 2 : 1);
  if (first != lines.end() && Match<R"((?i)(rules\s*[:=]|lhs\W+rhs)$)">(first->text)) {
    if (!Match<"(?i)rules">(first->text)) NoteTitle(file, *first);
    lines.erase(first);
  }
  const auto rules = std::span(lines).subspan(syntax.labelled ? 2 : 1);
  DropListMarks(file, rules, ends);
  for (const Line& line : rules) {
    if (HasArrow(line.text)) syntax.letters += line.text.substr(line.text.rfind('>') + 1);
  }
  // Quotes are letters, unless the first line has them, or all rules and not the start.
  for (const char quote : {'"', '\''}) {
    const auto is_quoted = [&](const Line& line) {
      return IsQuoted(SplitSides(line.text, syntax), quote);
    };
    const bool in_start = !syntax.labelled && is_quoted(lines[0]);
    const bool in_rules = !rules.empty() && std::ranges::all_of(rules, is_quoted);
    if (in_start ? quote == '\'' && !in_rules : !in_rules || ends.find(quote) != kNowhere) continue;
    file.Note(lines[0].number,
              "the quotes around each side were dropped; --format rules keeps them");
    syntax.quote = quote;
  }
  return syntax;
}

}  // namespace hops::read
