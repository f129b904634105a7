// Random puzzles, written in each supported style, read back as they were or are refused.
#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "hops/datasets/support/random.h"
#include "tests/read/outcome.h"

namespace hops::test {
namespace {

using datasets::Random;
using Strings = std::vector<std::string>;

constexpr int kRounds = 300;

// `item` gets a number from 1 as $0, and the item's parts as $1 and $2.
struct Style {
  const char* opening;
  const char* item;
  const char* separator;
  const char* closing;
};

using Items = std::vector<std::pair<std::string, std::string>>;

std::string Written(const Style& style, const Items& items) {
  Strings parts;
  parts.reserve(items.size());
  for (const auto& [first, second] : items) {
    parts.push_back(absl::Substitute(style.item, parts.size() + 1, first, second));
  }
  return style.opening + absl::StrJoin(parts, style.separator) + style.closing;
}

std::string RandomText(Random& random, std::string_view letters, size_t least, size_t most) {
  std::string text(random.Between(least, most), ' ');
  for (char& letter : text) letter = random.Pick(letters);
  return text;
}

// A refusal must name the flag that settles the doubt, and must be rare.
class ReadsBack : public testing::Test {
 protected:
  void Expect(const std::string& text, auto read, const auto& expected) {
    ++files_;
    try {
      TextFile file("f", text);
      EXPECT_EQ(read(file), expected) << text;
    } catch (const InputError& error) {
      EXPECT_THAT(error.cause(), testing::HasSubstr("--format")) << text;
      ++refusals_;
    }
  }

  void TearDown() override { EXPECT_LT(refusals_ * 50, files_); }

  Random random_{7};

 private:
  size_t files_ = 0;
  size_t refusals_ = 0;
};

TEST_F(ReadsBack, Dictionaries) {
  constexpr Style kStyles[] = {
      {"", "$1", "\n", "\n"},
      {"A list of my words\n\n", "$1", "\r\n", ""},
      {"", "$1", " ", ""},
      {"", "$1", ", ", "\n"},
      {"", "\"$1\"", ",\n", ""},
      {"", "$0. $1", "\n", ""},
      {"", "- $1", "\n", ""},
      {"", "$1 $0", "\n", ""},
      {"", "$0\t$1\t$2", "\n", ""},
      {"", "$1: a $2 thing", "\n", ""},
      {"", "$2,$1", "\n", ""},
      {"kind;word\n", "$2;$1", "\n", ""},
      {"word,note\n", "\"$1\",\"a \"\"$2\"\",\nor so\"", "\n", "\n"},

      {"[", "\"$1\"", ",", "]"},
      {"[", "$1", ", ", "]"},
      {"{", "\"$1\": $0", ",\n", "}"},
      {"const list: string[] = [ // it's mine\n\t", "'$1'", ",\n\t",
       ",\n] as const;\nexport default list"},
      {"words = (", "'$1'", ", ", ",)"},
      {"vector<string> w = {", "\"$1\"", ", ", "};"},
      {"[", "{word:'$1', n:$0}", ",", "]"},
      {"Input: beginWord = \"a\", endWord = \"b\", wordList = [", "\"$1\"", ",",
       "]\nOutput: 5\nExplanation: \"a\" -> \"b\", which is long.\n"},
  };
  const auto read = [](TextFile& file) {
    const WordList list = ReadWords(file);
    std::set<std::string> words;
    for (size_t length = 1; length < 20; ++length) {
      const Dictionary dictionary = list.OfLength(length);
      words.insert(dictionary.words().begin(), dictionary.words().end());
    }
    return words;
  };
  for (int round = 0; round < kRounds; ++round) {
    std::set<std::string> words;
    Items items;
    const size_t shortest = random_.Between(2, 6);
    const size_t longest = shortest + random_.Below(2) * 3;
    for (const size_t count = random_.Between(4, 30); words.size() < count;) {
      const std::string word = RandomText(random_, "bcdfghkmpqsxyz", shortest, longest);
      if (words.insert(word).second) items.emplace_back(word, random_.Below(2) ? "noun" : "verb");
    }
    for (const Style& style : kStyles) Expect(Written(style, items), read, words);

    std::string wrapped;
    for (size_t i = 0; i < items.size(); ++i) {
      wrapped += (i == 0 ? "" : i % 3 == 0 ? ",\n" : ", ") + items[i].first;
    }
    Expect(wrapped, read, words);
  }
}

TEST_F(ReadsBack, ListsOfJumps) {
  constexpr Style kStyles[] = {{"", "$1 $2", "\n", ""},
                               {"from,to\n", "$1,$2", "\n", ""},
                               {"My board\n", "$1 -> $2", "\n", ""},
                               {"", "$1-$2", "\n", ""},
                               {"{", "\"$1\": $2", ",", "}"},
                               {"jumps = {", "$1:$2", ", ", ",}"},
                               {"moves = [", "($1, $2)", ", ", "]"},
                               {"[", "{from: $1, to: $2}", ",\n", "]"}};
  constexpr Style kLines = {"", "$1 $2\n", "", ""};
  constexpr Style kObject = {"{", "$1: $2", ", ", "}\n"};
  const auto read = [](TextFile& file) { return ReadBoard(file, {.squares = 100}).jumps(); };
  for (int round = 0; round < kRounds; ++round) {
    std::vector<uint32_t> jumps(100);
    Items all;
    Items ladders;
    Items snakes;
    for (uint64_t tries = random_.Between(2, 16); tries > 0; --tries) {
      const uint64_t from = random_.Between(2, 99);
      const uint64_t to = random_.Between(1, 100);
      if (from == to || jumps[from - 1] != Layout::kNoJump) continue;
      jumps[from - 1] = to;
      all.emplace_back(std::to_string(from), std::to_string(to));
      (from < to ? ladders : snakes).push_back(all.back());
    }
    for (const Style& style : kStyles) Expect(Written(style, all), read, jumps);
    for (const char* whole :
         {"$0 $1\n$2$3", "$1 $0\n$3$2", "1\n$0 $1\n$2$3", "$0\n$2$1\n$3", "1\n$0\n$2$1\n$3",
          "Ladders:\n$2Snakes:\n$3", "ladders = $4snakes = $5"}) {
      Expect(absl::Substitute(whole, ladders.size(), snakes.size(), Written(kLines, ladders),
                              Written(kLines, snakes), Written(kObject, ladders),
                              Written(kObject, snakes)),
             read, jumps);
    }
  }
}

TEST_F(ReadsBack, Matrices) {
  constexpr Style kStyles[] = {{"", "$1", "\n", ""},
                               {"Level one\n", "$2", "\n", "\n"},
                               {"[", "[$2]", ",", "]"},
                               {"Input: board = [\n", "[$2],", "\n", "]\nOutput: 4"},
                               {"{size: 3, board: [", "[$2]", ", ", "]}"}};
  const auto read = [](TextFile& file) { return ReadBoard(file).jumps(); };
  for (int round = 0; round < kRounds; ++round) {
    const size_t side = random_.Between(2, 7);
    std::vector<uint32_t> jumps;
    Items rows;
    while (rows.size() < side) {
      std::vector<int> cells(side, -1);
      for (int& cell : cells) {
        if (random_.Below(3) == 0) cell = static_cast<int>(random_.Between(1, side * side));
        jumps.push_back(std::max(cell, 0));
      }
      if (rows.size() % 2 == 1) std::reverse(cells.begin(), cells.end());
      rows.emplace(rows.begin(), absl::StrJoin(cells, " "), absl::StrJoin(cells, ","));
    }
    for (const Style& style : kStyles) Expect(Written(style, rows), read, jumps);
    Expect(std::to_string(side) + "\n" + Written(kStyles[0], rows), read, jumps);
  }
}

TEST_F(ReadsBack, Rules) {
  constexpr Style kStyles[] = {{"", "$1 $2", "\n", ""},
                               {"", "$1 -> $2", "\n", "\n"},
                               {"", "$1 --> $2", "\n", ""},
                               {"", "$1 ==> $2", ",\n", ""},
                               {"", "$1=>$2", ";\n", ";"},
                               {"", "$0. $1 → $2", "\n", ""},
                               {"rules:\n", "- $1 -> $2", "\n", ""},
                               {"", "$0) $1 $2", "\n", ""},
                               {"", "* '$1' -> '$2'", ",\n", ""},
                               {"", "\"$1\" \"$2\"", "\n", ""},
                               {"", "$1 <-> $2", "\n", ""},
                               {"", "$1<=>$2", "\n", ""}};
  const auto read = [](TextFile& file) {
    const RewritePuzzle puzzle = ReadRewrite(file);
    Items all = {{puzzle.query.start, puzzle.query.goal}};
    for (const Rule& rule : puzzle.rules.list()) all.emplace_back(rule.left, rule.right);
    return all;
  };
  for (int round = 0; round < kRounds; ++round) {
    const std::string_view letters =
        random_.Pick(std::array<std::string_view, 4>{"ab", "abcdefgh", "ABCabcdefg", "01-*.)"});
    const std::string start = RandomText(random_, letters, 3, 8);
    const std::string goal = RandomText(random_, letters, 1, 8);
    // A puzzle that is worth writing down has a rule that applies to its start.
    Items rules = {{start.substr(1, 2), RandomText(random_, letters, 1, 3)}};
    for (uint64_t more = random_.Between(1, 5); more > 0; --more) {
      rules.emplace_back(RandomText(random_, letters, 1, 3), RandomText(random_, letters, 1, 3));
    }
    std::swap(rules[0], rules[random_.Below(rules.size())]);
    for (const Style& style : kStyles) {
      Items expected = {{start, goal}};
      for (const auto& [left, right] : rules) {
        expected.emplace_back(left, right);
        if (std::string_view(style.item).find('<') != std::string_view::npos)
          expected.emplace_back(right, left);
      }
      Expect(absl::StrCat(start, " ", goal, "\n", Written(style, rules)), read, expected);
    }
  }
}

}  // namespace
}  // namespace hops::test
