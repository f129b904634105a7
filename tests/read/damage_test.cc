// A dictionary in one style, with a few lines damaged or restyled, reads back whole or is refused.
#include <array>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/substitute.h"
#include "hops/datasets/support/random.h"
#include "tests/read/outcome.h"

namespace hops::test {
namespace {

// In `line`, $0 is a word, $1 the same in capitals, $2 a number, $3 a tag and $4 a second word.
struct LineStyle {
  std::string_view line;
  const char* top = "";
  const char* bottom = "";
  // An entry with a space is no word in a list. Where a line holds prose or a tag beside its word,
  // a second word cannot be told from that.
  bool has_phrases = false;
  bool has_prose = false;
};

constexpr auto kLineStyles = std::to_array<LineStyle>({
    {.line = "$0", .has_phrases = true},
    {.line = "$1", .top = "A list of my words\n\n", .has_phrases = true},
    {.line = "\"$0\",", .has_phrases = true},
    {.line = "$0,$2"},
    {.line = "$2;$0"},
    {.line = "$0\t$2"},
    {.line = "$0 $2"},
    {.line = "$2 $0"},
    {.line = "$2. $0"},
    {.line = "- $0"},
    {.line = "$3,$0"},
    {.line = "$0|$3|$2"},
    {.line = "$2,$0,$3", .top = "rank,word,pos\n"},
    {.line = "$0\t$3", .top = "Exported today\nlemma\tpos\n"},
    {.line = "\"$0\",\"a \"\"small\"\", plain thing\"", .has_prose = true},
    {.line = "$1 a small thing", .has_prose = true},
    {.line = "$0: a small thing", .has_prose = true},
    {.line = "$0 - a small thing", .has_prose = true},
    {.line = "$0 $4"},
    {.line = "$0, $4"},
    {.line = "  \"$0\",", .top = "[\n", .bottom = "]\n"},
    {.line = "[\"$0\", $2],", .top = "words = [\n", .bottom = "]\n"},
});

// Lines that no style has: a cell too few or too many, rows joined or turned, stray marks.
constexpr auto kDamagedLines = std::to_array<std::string_view>(
    {"$0/$4",  "$0/$4,$2", "$2,$0/$4,$3",  "$0/AB",   "$0,$2,$4,$2", "$0 $2 $4 $2",
     "$0;$4",  "$0\t$4",   "$0,$3",        "$2,$0",   "$0,",         ",$0",
     "\"$0",   "$0\",$2",  "$0 -> $4",     "$0 = $4", "$0 ($3)",     "$2,$2,$0",
     "  $0  ", "\n$0\n",   "$0 # a remark"});

std::set<std::string> AllWords(const std::string& text) {
  TextFile file("f", text);
  const WordList list = ReadWords(file);
  std::set<std::string> words;
  for (size_t length = 1; length < 60; ++length) {
    const Dictionary dictionary = list.OfLength(length);
    words.insert(dictionary.words().begin(), dictionary.words().end());
  }
  return words;
}

class Writer {
 public:
  Writer(datasets::Random& random, size_t shortest, size_t longest)
      : random_(random), shortest_(shortest), longest_(longest) {}

  const std::set<std::string>& words() const { return words_; }

  // With words that no other line has.
  std::string Line(std::string_view pattern) {
    const std::string word = Fresh();
    return absl::Substitute(std::string(pattern), word, absl::AsciiStrToUpper(word),
                            random_.Between(1, 999), words_.size() % 3 == 0 ? "adj" : "adjective",
                            pattern.find("$4") == pattern.npos ? "" : Fresh());
  }

 private:
  std::string Fresh() {
    for (;;) {
      std::string word(random_.Between(shortest_, longest_), ' ');
      for (char& letter : word) letter = random_.Pick(std::string_view("bcdfghkmpqsxyz"));
      if (words_.insert(word).second) return word;
    }
  }

  datasets::Random& random_;
  size_t shortest_;
  size_t longest_;
  std::set<std::string> words_;
};

// Whether the line means something else in that style, by the manual's own rules.
bool ChangesMeaning(const LineStyle& style, std::string_view line) {
  const bool two_words = line.find("$4") != line.npos;
  const bool phrase =
      line == "$0 $2" || line == "$2 $0" || line == "$0 $4" || line == "$0 $2 $4 $2";
  return (style.has_phrases && phrase) ||
         ((style.has_prose || style.line.find("$3") != line.npos) && two_words);
}

TEST(Damage, GivesEveryWordOrARefusal) {
  datasets::Random random(21);
  size_t files = 0;
  size_t read_back = 0;
  for (int round = 0; round < 150; ++round) {
    for (const LineStyle& style : kLineStyles) {
      const size_t shortest = random.Between(4, 6);
      // Several words a line need their equal lengths to show it.
      const bool wrapped = style.line.find("$4") != style.line.npos;
      Writer writer(random, shortest, shortest + (wrapped ? 0 : random.Below(2) * 3));
      std::vector<std::string_view> patterns(random.Between(8, round % 10 == 0 ? 400 : 30),
                                             style.line);
      const uint64_t damages = round % 4;
      for (uint64_t i = 0; i < damages; ++i) {
        const std::string_view other =
            random.Below(2) == 0 ? random.Pick(kLineStyles).line : random.Pick(kDamagedLines);
        if (!ChangesMeaning(style, other)) patterns[random.Below(patterns.size())] = other;
      }
      std::string text = style.top;
      for (const std::string_view pattern : patterns) text += writer.Line(pattern) + "\n";
      text += style.bottom;
      ++files;
      try {
        EXPECT_EQ(AllWords(text), writer.words()) << text;
        read_back += damages > 0 ? 1 : 0;
      } catch (const InputError& error) {
        EXPECT_GT(damages, 0) << error.what() << "\n" << text;
        EXPECT_GT(error.line(), 0) << error.what() << "\n" << text;
      }
    }
  }
  EXPECT_GT(read_back * 50, files);  // Harmless damage is not refused.
}

}  // namespace
}  // namespace hops::test
