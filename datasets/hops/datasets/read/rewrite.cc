// Reads "START GOAL" and the rules.
#include "hops/datasets/read/guess.h"
#include "hops/datasets/read/limits.h"
#include "hops/datasets/read/rule_line.h"
#include "hops/datasets/read/unicode.h"
#include "hops/datasets/text/message.h"

namespace hops {
namespace read {
namespace {

std::optional<Sides> SidesOf(std::string_view text, const RuleSyntax& syntax) {
  const std::optional<Sides> sides = SplitSides(text, syntax);
  if (!sides || !IsQuoted(sides, syntax.quote)) return sides;
  return Sides{Unquote(sides->left), Unquote(sides->right), sides->arrow, sides->both_ways};
}

Query<Rewrite> QueryOf(TextFile& file, const std::vector<Line>& lines, const RuleSyntax& syntax) {
  const auto value = [](const Line& line) {
    return Nfc(Trim(line.text.substr(line.text.find_first_of(":=") + 1)));
  };
  if (syntax.labelled) return {value(lines[0]), value(lines[1])};
  const std::string shown = text::Quote(lines[0].text);
  const auto sides = SidesOf(lines[0].text, {.delimiter = syntax.delimiter, .quote = syntax.quote});
  if (!sides || sides->both_ways)
    file.Fail(lines[0].number, "the first line is START GOAL, not " + shown);
  if (sides->arrow)
    file.Note(lines[0].number, shown + " was read as START and GOAL, not as a rule");
  return {Nfc(sides->left), Nfc(sides->right)};
}

void AddRule(TextFile& file, const Line& line, const RuleSyntax& syntax, std::vector<Rule>& rules) {
  std::optional<Sides> sides = SidesOf(line.text, syntax);
  if (!sides && Split(line.text, " \t", 2).size() == 1 && !HasArrow(line.text)) {
    file.Fail(line.number, "half a rule: " + text::Quote(line.text) +
                               " has no right side; an empty one needs an arrow, as in 'a ->'");
  }
  if (!sides)
    file.Fail(line.number, "a rule is two sides, 'a b' or 'a -> b', not " + text::Quote(line.text));
  if (sides->right == "\"\"" && !Contains(syntax.start_and_goal, "\"")) {
    file.Note(line.number, "\"\" was read as an empty right side");
    sides->right = {};
  }
  if (sides->right == "ε" && !Contains(syntax.start_and_goal, "ε")) {
    file.Note(line.number, "'ε' was read as a letter; an empty right side is written 'a ->'");
  }
  if (sides->left.empty() || (sides->both_ways && sides->right.empty())) {
    file.Fail(line.number, "half a rule: its left side is empty");
  }
  rules.push_back({Nfc(sides->left), Nfc(sides->right)});
  if (sides->both_ways) rules.push_back({Nfc(sides->right), Nfc(sides->left)});
}

}  // namespace
}  // namespace read

RewritePuzzle ReadRewrite(TextFile& file) {
  read::CheckFormat(file, {"rules"});
  std::vector<read::Line> lines;
  for (read::Lines all(file.text()); const auto line = all.Next();) {
    read::CheckCount(file, line->number, line->text.size(), read::kMaxRewriteLineBytes, "byte");
    read::CheckCount(file, line->number, lines.size(), read::kMaxRules, "rule");
    lines.push_back(*line);
  }
  if (file.options().format.empty()) read::DropRemarks(file, lines);
  const read::RuleSyntax syntax = read::TakeRuleSyntax(file, lines);
  Query<Rewrite> query = read::QueryOf(file, lines, syntax);
  std::vector<Rule> rules;
  std::vector<size_t> numbers;  // Each rule's line.
  for (size_t i = syntax.labelled ? 2 : 1; i < lines.size(); ++i) {
    read::AddRule(file, lines[i], syntax, rules);
    numbers.resize(rules.size(), lines[i].number);
  }
  if (rules.empty()) file.Note(0, "holds no rules");

  read::Alphabet possible;
  possible.Add(query.start);
  for (const Rule& rule : rules) possible.Add(rule.right);
  for (size_t i = 0; i < rules.size(); ++i) {
    if (possible.Fixed(rules[i].left).empty()) continue;
    file.Note(numbers[i],
              "this rule can never apply: no string can hold " + text::Quote(rules[i].left));
  }
  return {std::move(query), Rules(std::move(rules))};
}

}  // namespace hops
