// Internal. What a check needs to know of a puzzle: its inputs, their answers and their spelling.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "hops/board.h"
#include "hops/datasets/dataset.h"
#include "hops/datasets/support/random.h"
#include "hops/rewrite.h"
#include "hops/word.h"

namespace hops::check {

// What is being checked. All but a strategy are held to the classic problem's constraints alone.
enum class Form {
  kStrategy,
  kProgram,      // Reads standard input. Its word ladders' goals are always listed.
  kMethod,       // Of a class Solution, or a function. A word ladder's goal must be listed.
  kOlderMethod,  // ladderLength with a set, where the goal need not be listed.
};

template <Puzzle P>
struct Case {
  typename P::Input input;
  Query<P> query;
  uint32_t max_moves = kNoMoveLimit;
};

// A case at the edge of the constraints. It is built to have the answer `moves`, as a naive search
// would take longer than the rest of a check.
template <Puzzle P>
struct Extreme {
  std::string name;
  Case<P> own;
  Answer moves;
};

// How many random cases a check has.
struct Quota {
  size_t small;
  size_t large;  // Of each step.
};

// Each step of the large cases is a few times as much work as the one before.
inline constexpr size_t kLargeSteps = 6;

template <Puzzle P>
class Problem {
 public:
  // Returns true to end the list.
  using Visit = std::function<bool(Case<P>)>;

  virtual ~Problem() = default;

  // These may give cases that are not allowed.
  virtual std::vector<Case<P>> EdgeCases() const = 0;
  virtual Case<P> Small(datasets::Random& random) const = 0;
  virtual Case<P> Large(datasets::Random& random, size_t step) const = 0;
  virtual Quota RandomCases() const = 0;
  virtual std::vector<Extreme<P>> Extremes() const = 0;

  // The boldest cuts first. Returns whether `visit` ended the list.
  virtual bool ForEachSmaller(const Case<P>& own, const Visit& visit) const = 0;

  // Whether it is within the form's constraints.
  virtual bool Allows(const Case<P>& own) const = 0;
  // Why no solution can even be asked this, or nothing.
  virtual std::string Misfit(const Case<P>& own) const = 0;
  // Empty if there is none.
  virtual Path<P> RightRoute(const Case<P>& own) const = 0;

  // What a program reads.
  virtual std::string ClassicInput(const Case<P>& own) const = 0;
  // What a program prints.
  virtual std::string ClassicAnswer(Answer moves) const = 0;
  // For the user: the input as its author would paste it, and the `hops` command that reads it
  // from FILE.
  virtual std::string Text(const Case<P>& own) const = 0;
  virtual std::string Command(const Case<P>& own) const = 0;
};

template <Puzzle P>
std::unique_ptr<Problem<P>> ProblemOf(Form form);
template <>
std::unique_ptr<Problem<Word>> ProblemOf(Form form);
template <>
std::unique_ptr<Problem<Board>> ProblemOf(Form form);
template <>
std::unique_ptr<Problem<Rewrite>> ProblemOf(Form form);

// `count` different letters, from anywhere between a and z.
inline std::string SomeLetters(datasets::Random& random, size_t count) {
  std::string letters;
  while (letters.size() < count) {
    const auto letter = static_cast<char>(random.Between('a', 'z'));
    if (letters.find(letter) == std::string::npos) letters += letter;
  }
  return letters;
}

// Calls cut(first, count) for ever shorter runs of `size` items, until it returns true.
bool ForEachRun(size_t size, auto cut) {
  for (size_t count = size; count > 0; count /= 2) {
    for (size_t first = 0; first + count <= size; first += count) {
      if (cut(first, count)) return true;
    }
  }
  return false;
}

}  // namespace hops::check
