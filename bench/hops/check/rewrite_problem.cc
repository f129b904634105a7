// The classic constraints: 1 to 6 rules, strings of 1 to 20 letters, and 10 moves. Solutions differ
// on whether strings on the way may be longer, so none is.
#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "hops/check/problem.h"
#include "hops/datasets/naive.h"

namespace hops::check {
namespace {

using RuleList = std::vector<Rule>;

constexpr uint32_t kClassicMoves = Rewrite::kDefaultMaxMoves;
constexpr size_t kLongestString = 20;
constexpr size_t kMostStates = 5'000;
// A search without a set of visited strings takes every walk. It should fail on a large case, by
// its time, and not on a small one.
constexpr uint64_t kMostSmallWalks = 20'000;

Case<Rewrite> Rewriting(const std::string& start, const std::string& goal, RuleList rules) {
  return {Rules(std::move(rules)), {start, goal}, kClassicMoves};
}

std::string RandomString(datasets::Random& random, const std::string& letters, size_t length) {
  std::string text(length, ' ');
  for (char& letter : text) letter = random.Pick(letters);
  return text;
}

RuleList Reversed(RuleList rules) {
  for (Rule& rule : rules) std::swap(rule.left, rule.right);
  std::erase_if(rules, [](const Rule& rule) { return rule.left.empty(); });
  return rules;
}

// The strings by their distance from `start`. Empty if there are too many, or one is too long.
std::vector<std::vector<std::string>> Levels(const Rules& rules, const std::string& start,
                                             uint32_t moves) {
  std::vector<std::vector<std::string>> levels = {{start}};
  std::unordered_set<std::string> seen = {start};
  while (levels.size() <= moves) {
    std::vector<std::string> next;
    for (const std::string& text : levels.back()) {
      Rewrite::Successors(rules, text, [&](const std::string& other) {
        if (seen.insert(other).second) next.push_back(other);
      });
      if (seen.size() > kMostStates) return {};
    }
    if (std::ranges::any_of(next, [](auto& text) { return text.size() > kLongestString; }))
      return {};
    if (next.empty()) break;
    levels.push_back(std::move(next));
  }
  return levels;
}

bool HasFewWalks(const Rules& rules, const std::string& start) {
  std::unordered_map<std::string, uint64_t> ends = {{start, 1}};
  uint64_t walks = 0;
  for (uint32_t move = 0; move < kClassicMoves; ++move) {
    std::unordered_map<std::string, uint64_t> next;
    for (const auto& end : ends) {
      Rewrite::Successors(rules, end.first, [&](const std::string& other) {
        next[other] += end.second;
        walks += end.second;
      });
      if (walks > kMostSmallWalks) return false;
    }
    ends = std::move(next);
  }
  return true;
}

class RewriteProblem final : public Problem<Rewrite> {
 public:
  explicit RewriteProblem(Form form) : form_(form) {}

  std::vector<Case<Rewrite>> EdgeCases() const override {
    std::vector<Case<Rewrite>> cases = {
        Rewriting("a", "z", {{"a", "z"}}),
        Rewriting("a", "b", {{"b", "a"}}),
        Rewriting("a", "b", {{"abc", "b"}}),
        Rewriting("a", "a", {{"a", "b"}}),
        Rewriting("a", "b", {}),
        Rewriting("ab", "", {{"a", ""}, {"b", ""}}),
        Rewriting("a", "c", {{"a", "b"}, {"b", "a"}}),
        Rewriting("aa", "bc", {{"a", "b"}, {"a", "c"}}),
        Rewriting("bc", "aa", {{"b", "a"}, {"c", "a"}}),
        Rewriting("aaa", "aba", {{"a", "b"}}),
        Rewriting("aaa", "ab", {{"aa", "b"}}),
        Rewriting("ab", "aaa", {{"b", "aa"}}),
        // A search from both ends meets the overlap whichever side moves.
        Rewriting("aaabb", "abbbb", {{"aa", "bb"}}),
        Rewriting("abbbb", "aaabb", {{"bb", "aa"}}),
        Rewriting("ababa", "abc", {{"aba", "c"}}),
        Rewriting("a", "g",
                  {{"a", "b"}, {"b", "c"}, {"c", "d"}, {"d", "e"}, {"e", "f"}, {"f", "g"}}),
        Rewriting("abcdefghijklmnopqrst", "z", {{"abcdefghijklmnopqrst", "z"}}),
        Rewriting("z", "abcdefghijklmnopqrst", {{"z", "abcdefghijklmnopqrst"}}),
        Rewriting("a", "c", {{"a", "bbbbbbbbbbbbbbbbbbbb"}, {"bbbbbbbbbbbbbbbbbbbb", "c"}}),
        Rewriting("abcdefghijklmnopqrst", "abcdefghijklmnopqrsz", {{"t", "z"}}),
        Rewriting("a", "a", {{"a", "b"}, {"b", "a"}}),
    };
    for (size_t moves = kClassicMoves - 2; moves <= kClassicMoves + 2; ++moves) {
      const std::string way(moves, 'a');
      cases.push_back(Rewriting("b" + way, way + "b", {{"ba", "ab"}}));
    }
    return cases;
  }

  Case<Rewrite> Small(datasets::Random& random) const override {
    for (;;) {
      const std::string letters = SomeLetters(random, random.Between(2, 5));
      const auto string = [&](size_t least, size_t most) {
        return RandomString(random, letters, random.Between(least, most));
      };
      RuleList rules(random.Between(1, 6));
      for (Rule& rule : rules) rule = {string(1, 3), string(form_ == Form::kStrategy ? 0 : 1, 3)};
      Case<Rewrite> own = Rewriting(string(1, 8), string(1, 8), rules);
      if (!HasFewWalks(own.input, own.query.start)) continue;
      const auto levels = Levels(own.input, own.query.start, kClassicMoves + 1);
      if (levels.size() < 2) continue;
      if (random.Below(5) > 0) {
        own.query.goal = random.Pick(random.Below(2) == 0 ? levels.back() : random.Pick(levels));
      }
      if (own.query.start == own.query.goal && random.Below(10) > 0) continue;
      if (form_ == Form::kStrategy && random.Below(4) == 0) own.max_moves = random.Below(11);
      return own;
    }
  }

  // Rules that keep the length, on two letters, cannot lead out of the constraints.
  Case<Rewrite> Large(datasets::Random& random, size_t step) const override {
    const size_t moves = kClassicMoves + 1 - kLargeSteps + step;
    for (;;) {
      const std::string letters = SomeLetters(random, 2);
      RuleList rules(random.Between(3, 6));
      for (Rule& rule : rules) {
        const size_t length = random.Between(2, 4);
        rule = {RandomString(random, letters, length), RandomString(random, letters, length)};
      }
      const std::string start = RandomString(random, letters, 12);
      const auto levels = Levels(Rules(rules), start, moves);
      if (levels.size() > moves) return Rewriting(start, random.Pick(levels.back()), rules);
    }
  }

  Quota RandomCases() const override { return {.small = 1'000, .large = 4}; }

  // Each move flips one letter, so the moves are the letters in which start and goal differ. The
  // constraints allow billions of strings within ten moves, which no judge asks for. With 17
  // letters to flip there are 109,294, and a plain search in Python still keeps to the time limit.
  std::vector<Extreme<Rewrite>> Extremes() const override {
    const RuleList six = {{"a", "b"}, {"b", "a"}, {"c", "d"}, {"d", "c"}, {"e", "f"}, {"f", "e"}};
    const RuleList two = {six[0], six[1]};
    const std::string start = "xyzaaaaaaaaaaaaaaaaa";
    std::vector<Extreme<Rewrite>> extremes = {
        {"a wide search with six rules", Rewriting("aaaacccceeee", "abbbcdddffff", six), 10},
        {"a wide search with six rules", Rewriting("aaaacccceeee", "abbbddddffff", six), {}}};
    // A strategy answers to a budget of work, which the widest search may rightly exceed.
    if (form_ == Form::kStrategy) return extremes;
    extremes.push_back({"the widest search", Rewriting(start, "xyzaaaaaaabbbbbbbbbb", two), 10});
    extremes.push_back({"the widest search", Rewriting(start, "xyzbbbbbbbbbbbaaaaaa", two), {}});
    return extremes;
  }

  bool ForEachSmaller(const Case<Rewrite>& own, const Visit& visit) const override {
    const RuleList& rules = own.input.list();
    const std::string& start = own.query.start;
    const std::string& goal = own.query.goal;
    const auto offer = [&](const std::string& from, const std::string& to, const RuleList& list) {
      return visit({Rules(list), {from, to}, own.max_moves});
    };
    const auto without = [](std::string text, size_t at) { return text.erase(at, 1); };
    for (size_t i = 0; i < rules.size(); ++i) {
      RuleList fewer = rules;
      fewer.erase(fewer.begin() + static_cast<ptrdiff_t>(i));
      if (offer(start, goal, fewer)) return true;
    }
    // At a string's length, no letter is cut from it.
    for (size_t i = 0; i <= start.size(); ++i) {
      for (size_t j = 0; j <= goal.size() && i + j < start.size() + goal.size(); ++j) {
        if (offer(without(start, i), without(goal, j), rules)) return true;
      }
    }
    return false;
  }

  // A search from both ends goes half of the way backwards. One that is a move off goes further.
  bool Allows(const Case<Rewrite>& own) const override {
    if (Levels(own.input, own.query.start, kClassicMoves + 1).empty()) return false;
    if (form_ == Form::kStrategy) return true;
    return Misfit(own).empty() && !own.input.list().empty() &&
           !Levels(Rules(Reversed(own.input.list())), own.query.goal, kClassicMoves / 2).empty();
  }

  std::string Misfit(const Case<Rewrite>& own) const override {
    if (own.max_moves != kClassicMoves) return "its limit is not 10 moves";
    const auto is_field = [](const std::string& text) {
      return !text.empty() && std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; });
    };
    const auto fits = [&](const Rule& rule) { return is_field(rule.left) && is_field(rule.right); };
    return fits({own.query.start, own.query.goal}) && std::ranges::all_of(own.input.list(), fits)
               ? ""
               : "a string is empty, or holds a space or a letter beyond ASCII";
  }

  Path<Rewrite> RightRoute(const Case<Rewrite>& own) const override {
    return datasets::NaiveRoute(own.input, own.query, {.max_moves = own.max_moves});
  }

  std::string ClassicInput(const Case<Rewrite>& own) const override {
    std::string text = own.query.start + " " + own.query.goal + "\n";
    for (const Rule& rule : own.input.list()) text += rule.left + " " + rule.right + "\n";
    return text;
  }

  std::string ClassicAnswer(Answer moves) const override {
    return moves ? std::to_string(*moves) : "NO ANSWER!";
  }

  std::string Text(const Case<Rewrite>& own) const override {
    if (form_ != Form::kStrategy) return ClassicInput(own);
    std::string text = "start: " + own.query.start + "\ngoal: " + own.query.goal + "\n";
    for (const Rule& rule : own.input.list()) text += rule.left + " -> " + rule.right + "\n";
    return text;
  }

  std::string Command(const Case<Rewrite>&) const override { return "rewrite FILE"; }

 private:
  Form form_;
};

}  // namespace

template <>
std::unique_ptr<Problem<Rewrite>> ProblemOf(Form form) {
  return std::make_unique<RewriteProblem>(form);
}

}  // namespace hops::check
