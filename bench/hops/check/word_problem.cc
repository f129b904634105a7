// The classic constraints: 1 to 5,000 different words of 1 to 10 letters from a to z, and a start
// that is not the goal.
#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>
#include <utility>

#include "absl/strings/str_join.h"
#include "hops/check/problem.h"
#include "hops/datasets/naive.h"

namespace hops::check {
namespace {

using Words = std::vector<std::string>;

constexpr size_t kMostWords = 5'000;
constexpr size_t kMostLetters = 10;

Case<Word> Ladder(const std::string& start, const std::string& goal, Words words) {
  return {Dictionary(std::move(words), start.size()), {start, goal}};
}

// The letters that each position may hold. With few of them, random words are often neighbours.
Words Alphabets(datasets::Random& random, size_t length, size_t least, size_t most) {
  Words alphabets(length);
  const std::string common = random.Below(2) == 0 ? SomeLetters(random, most) : "";
  for (std::string& own : alphabets) {
    own = common.empty() ? SomeLetters(random, random.Between(least, most)) : common;
  }
  return alphabets;
}

std::string RandomWord(datasets::Random& random, const Words& alphabets) {
  std::string word;
  for (const std::string& alphabet : alphabets) word += random.Pick(alphabet);
  return word;
}

void Shuffle(datasets::Random& random, Words& words) {
  for (size_t i = 1; i < words.size(); ++i) std::swap(words[i], words[random.Below(i + 1)]);
}

// A list that grows at one end, with no neighbours but those that its maker intends.
class Chain {
 public:
  // It goes on from the last of `words`.
  explicit Chain(const Words& words) {
    for (const std::string& word : words) Add(word);
  }

  const Words& words() const { return words_; }

  // Adds the corners of a cube, of which the last word is one already. The new last word is the
  // opposite corner, which `dimensions`! shortest ladders of `dimensions` moves lead to.
  void AddCube(datasets::Random& random, size_t dimensions) {
    for (;;) {
      Words cube = {words_.back()};
      for (std::set<size_t> changed; changed.size() < dimensions;) {
        const size_t position = random.Below(cube[0].size());
        const auto letter = static_cast<char>(random.Between('a', 'z'));
        if (letter == cube[0][position] || !changed.insert(position).second) continue;
        for (std::string word : Words(cube)) cube.push_back(word.replace(position, 1, 1, letter));
      }
      const auto strays = [this](const std::string& word) { return HasEarlierNeighbour(word); };
      if (std::any_of(cube.begin() + 1, cube.end(), strays)) continue;
      for (size_t i = 1; i < cube.size(); ++i) Add(cube[i]);
      return;
    }
  }

 private:
  static std::string Pattern(std::string word, size_t position) {
    word[position] = '*';
    return word;
  }

  void Add(const std::string& word) {
    for (size_t i = 0; i < word.size(); ++i) first_.emplace(Pattern(word, i), words_.size());
    words_.push_back(word);
  }

  // Other than the last word.
  bool HasEarlierNeighbour(const std::string& word) const {
    for (size_t i = 0; i < word.size(); ++i) {
      const auto first = first_.find(Pattern(word, i));
      if (first != first_.end() && first->second + 1 < words_.size()) return true;
    }
    return false;
  }

  Words words_;
  std::unordered_map<std::string, size_t> first_;  // The first word that fits each pattern.
};

// The first `count` words of `length` letters, in alphabetical order.
Words FirstWords(size_t length, size_t count) {
  Words words(count, std::string(length, 'a'));
  for (size_t i = 0; i < count; ++i) {
    for (size_t rest = i, at = length; rest > 0; rest /= 26) {
      words[i][--at] = static_cast<char>('a' + rest % 26);
    }
  }
  return words;
}

class WordProblem final : public Problem<Word> {
 public:
  explicit WordProblem(Form form) : form_(form) {}

  std::vector<Case<Word>> EdgeCases() const override {
    std::vector<Case<Word>> cases = {
        Ladder("a", "c", {"c"}),
        Ladder("a", "c", {"b"}),
        Ladder("a", "c", {"a", "b", "c"}),
        Ladder("aa", "bb", {"ab"}),
        Ladder("aa", "bb", {"bb"}),
        Ladder("aa", "bb", {"aa", "bb"}),
        Ladder("aa", "bb", {"bb", "ba", "aa"}),
        Ladder("ab", "ba", {"ba"}),
        Ladder("aa", "aa", {"ab"}),
        Ladder("aa", "ab", {}),
        Ladder("abcdefghij", "zbcdefghiz", {"abcdefghiz", "zbcdefghiz"}),
    };
    // From either end, the only ladder needs this letter.
    for (char letter = 'a'; letter <= 'z'; ++letter) {
      const char x = letter < 'c' ? 'x' : 'a';
      const char y = letter < 'c' ? 'y' : 'b';
      cases.push_back(Ladder({x, x}, {y, y}, {{letter, x}, {letter, y}, {y, y}}));
    }
    return cases;
  }

  Case<Word> Small(datasets::Random& random) const override {
    const size_t length = random.Pick(std::array<size_t, 8>{1, 2, 2, 2, 3, 3, 3, 4});
    const Words alphabets = Alphabets(random, length, 2, length < 3 ? 8 : 7 - length);
    Words words(random.Between(1, 24));
    for (std::string& word : words) word = RandomWord(random, alphabets);
    const std::string start = RandomWord(random, alphabets);
    const bool listed = random.Below(8) > 0;
    Case<Word> own =
        Ladder(start, listed ? random.Pick(words) : RandomWord(random, alphabets), words);
    if (form_ == Form::kStrategy && random.Below(4) == 0) own.max_moves = random.Below(5);
    return own;
  }

  // Each word changes a letter of one of the last few, which makes long ladders with side roads.
  Case<Word> Large(datasets::Random& random, size_t step) const override {
    constexpr std::array<size_t, kLargeSteps> kSizes = {100, 250, 600, 1'200, 2'500, 5'000};
    const Words alphabets = Alphabets(random, random.Between(4, 10), 12, 26);
    const size_t reach = random.Pick(std::array<size_t, 3>{20, 200, 5'000});
    Words words = {RandomWord(random, alphabets)};
    for (std::set<std::string> seen = {words[0]}; words.size() < kSizes[step];) {
      std::string word = words[words.size() - 1 - random.Below(std::min(reach, words.size()))];
      const size_t position = random.Below(word.size());
      word[position] = random.Pick(alphabets[position]);
      if (random.Below(2'000) == 0) word = RandomWord(random, alphabets);
      if (seen.insert(word).second) words.push_back(word);
    }
    const Query<Word> query = {words.front(), words.back()};
    Shuffle(random, words);
    return Ladder(query.start, query.goal, words);
  }

  Quota RandomCases() const override { return {.small = 3'000, .large = 1}; }

  std::vector<Extreme<Word>> Extremes() const override {
    datasets::Random random(1);
    const auto grown = [&](const Words& first, size_t cubes, size_t dimensions) {
      Chain chain(first);
      for (size_t i = 0; i < cubes; ++i) chain.AddCube(random, dimensions);
      return chain.words();
    };
    std::vector<Extreme<Word>> extremes;
    // From the first word to the last. The start is listed where there is room for it.
    const auto add = [&](const char* name, Words words, Answer moves) {
      const Query<Word> query = {words.front(), words.back()};
      if (words.size() > kMostWords) words.erase(words.begin());
      Shuffle(random, words);
      extremes.push_back({name, Ladder(query.start, query.goal, words), moves});
    };
    add("every word of one letter", FirstWords(1, 26), 1);
    add("every word of two letters", FirstWords(2, 26 * 26), 2);
    for (size_t length = 4; length < kMostLetters; ++length) {
      add("a long ladder", grown(FirstWords(length, 1), 300, 1), 300);
    }
    const Words start = FirstWords(kMostLetters, 1);
    Words longest = grown(start, kMostWords, 1);
    add("the longest ladder", longest, kMostWords);
    longest.erase(longest.begin() + kMostWords / 2);
    add("the longest ladder, without its middle word", longest, std::nullopt);
    // Of all cubes, those of three dimensions give the most ladders for their seven words.
    const size_t cubes = kMostWords / 7;
    add("the list with the most shortest ladders", grown(start, cubes, 3), 3 * cubes);
    add("the densest list", FirstWords(3, kMostWords), 3);
    Words dense = grown(FirstWords(kMostLetters, kMostWords - 20), 20, 1);
    add("a dense list with a distant goal", dense, 3 + 20);
    dense.erase(dense.end() - 10);
    add("a dense list with no ladder", dense, std::nullopt);
    return extremes;
  }

  bool ForEachSmaller(const Case<Word>& own, const Visit& visit) const override {
    const Words& words = own.input.words();
    const std::string& start = own.query.start;
    const std::string& goal = own.query.goal;
    const auto offer = [&](Case<Word> smaller) {
      smaller.max_moves = own.max_moves;
      return visit(std::move(smaller));
    };
    const bool cut = ForEachRun(words.size(), [&](ptrdiff_t first, ptrdiff_t count) {
      Words fewer = words;
      fewer.erase(fewer.begin() + first, fewer.begin() + first + count);
      return offer(Ladder(start, goal, fewer));
    });
    if (cut) return true;
    for (size_t position = 0; start.size() > 1 && position < start.size(); ++position) {
      const auto shorter = [position](std::string word) { return word.erase(position, 1); };
      Words all(words.size());
      std::transform(words.begin(), words.end(), all.begin(), shorter);
      if (offer(Ladder(shorter(start), shorter(goal), all))) return true;
    }
    for (const std::string& word : words) {
      Words fewer = words;
      std::erase(fewer, word);
      if (offer(Ladder(word, goal, fewer))) return true;
      fewer = words;
      if (std::erase(fewer, goal) > 0 && offer(Ladder(start, word, fewer))) return true;
    }
    return false;
  }

  bool Allows(const Case<Word>& own) const override {
    if (form_ == Form::kStrategy) return true;
    return own.query.start != own.query.goal && !own.input.words().empty() &&
           (form_ != Form::kProgram || own.input.Contains(own.query.goal));
  }

  std::string Misfit(const Case<Word>& own) const override {
    const auto classic = [](auto letter) { return letter >= 'a' && letter <= 'z'; };
    if (std::ranges::all_of(own.input.alphabet(), classic) &&
        std::ranges::all_of(own.query.start + own.query.goal, classic)) {
      return form_ == Form::kOlderMethod || own.input.Contains(own.query.goal)
                 ? ""
                 : "the goal '" + own.query.goal + "' is not in the dictionary";
    }
    return "it has letters other than a to z";
  }

  Path<Word> RightRoute(const Case<Word>& own) const override {
    Words unseen = own.input.words();
    if (form_ != Form::kMethod) unseen.push_back(own.query.goal);
    const auto neighbours = [&](const std::string& word, auto visit) {
      std::erase_if(unseen, [&](const std::string& other) {
        size_t changes = 0;
        for (size_t i = 0; i < word.size() && changes < 2; ++i) changes += word[i] != other[i];
        if (changes == 1) visit(other);
        return changes == 1;
      });
    };
    return datasets::NaiveRoute(own.query, {.max_moves = own.max_moves}, neighbours);
  }

  std::string ClassicInput(const Case<Word>& own) const override {
    return own.query.start + " " + own.query.goal + "\n" + absl::StrJoin(own.input.words(), "\n") +
           "\n";
  }

  std::string ClassicAnswer(Answer moves) const override {
    return std::to_string(moves ? *moves + 1 : 0);
  }

  std::string Text(const Case<Word>& own) const override {
    if (form_ == Form::kProgram) return ClassicInput(own);
    // The start changes no ladder, and a file without words would be refused.
    const Words listed = own.input.words().empty() ? Words{own.query.start} : own.input.words();
    return "beginWord = \"" + own.query.start + "\", endWord = \"" + own.query.goal +
           "\", wordList = [\"" + absl::StrJoin(listed, "\",\"") + "\"]\n";
  }

  std::string Command(const Case<Word>& own) const override {
    return "word " + own.query.start + " " + own.query.goal + " --dict FILE" +
           (form_ == Form::kMethod ? " --goal-in-dict" : "");
  }

 private:
  Form form_;
};

}  // namespace

template <>
std::unique_ptr<Problem<Word>> ProblemOf(Form form) {
  return std::make_unique<WordProblem>(form);
}

}  // namespace hops::check
