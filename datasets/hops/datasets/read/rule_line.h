// Internal. Splits one line of a rewrite puzzle into its two sides.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "hops/datasets/read/lines.h"

namespace hops::read {

// Any character may be a letter of a puzzle, so what is punctuation depends on the file.
struct RuleSyntax {
  std::string_view start_and_goal = {};  // An arrow spelt with their letters must stand apart.
  std::string letters = {};  // Of those and the right sides; likewise for a longer arrow.
  char delimiter = ' ';      // Or a spreadsheet's comma or semicolon.
  char quote = '\0';         // What may enclose the sides.
  bool labelled = false;     // Whether start and goal have a line each.
};

struct Sides {
  std::string_view left;
  std::string_view right;
  bool arrow = false;
  bool both_ways = false;
};

// Nothing if the line is not two sides. With an arrow, either may be empty.
std::optional<Sides> SplitSides(std::string_view text, const RuleSyntax& syntax = {});

// A space, unless only a spreadsheet's semicolon or comma splits the line in two.
char DelimiterOfRules(std::string_view text);

// Takes a heading out of `lines`, and list marks and closing commas off them. They begin with the
// start and the goal, in one line or, labelled, in two.
RuleSyntax TakeRuleSyntax(TextFile& file, std::vector<Line>& lines);

// Whether "->", "=>", "::=" or the like occurs.
bool HasArrow(std::string_view text);

// Whether that quote encloses each side that is not empty.
bool IsQuoted(const std::optional<Sides>& sides, char quote);

// The text after "start:" or the like.
std::optional<std::string_view> Labelled(std::string_view text,
                                         std::initializer_list<std::string_view> labels);

class Alphabet {
 public:
  void Add(std::string_view text);
  // The letters of `text` that are not here, and that no rule over these can therefore change.
  std::u32string Fixed(std::string_view text) const;
  // How many of those differ.
  size_t Foreign(std::string_view text) const;

 private:
  std::set<char32_t> letters_;
};

}  // namespace hops::read
