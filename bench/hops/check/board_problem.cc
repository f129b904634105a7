// The classic constraints: a square board of side 2 to 20, a die of six faces, and no jump on the
// first or last square.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "absl/strings/str_join.h"
#include "hops/check/problem.h"
#include "hops/datasets/naive.h"

namespace hops::check {
namespace {

using Jumps = std::vector<uint32_t>;

constexpr uint32_t kClassicDie = 6;
constexpr uint32_t kLongestSide = 20;

// Rounded down.
uint32_t SideOf(const Layout& layout) { return static_cast<uint32_t>(std::sqrt(layout.squares())); }

Case<Board> Game(Jumps jumps) {
  const auto squares = static_cast<uint32_t>(jumps.size());
  return {Layout(std::move(jumps)), {1, squares}};
}

Case<Board> Game(uint32_t side, const std::map<uint32_t, uint32_t>& listed) {
  Jumps jumps(side * side);
  for (const auto& [from, to] : listed) jumps[from - 1] = to;
  return Game(jumps);
}

// Mostly snakes make the long and the lost games that evenly drawn jumps almost never do.
Jumps RandomJumps(datasets::Random& random, uint32_t squares) {
  const uint64_t density = random.Between(5, 95);
  const uint64_t snakes = random.Pick(std::array{0, 50, 80, 95});
  const uint64_t span = random.Below(2) == 0 ? squares : random.Between(2, 12);
  Jumps jumps(squares);
  for (uint32_t square = 2; square < squares; ++square) {
    if (random.Below(100) >= density) continue;
    const bool down = random.Below(100) < snakes;
    const uint64_t room = down ? square - 1 : squares - square;
    const uint64_t length = random.Between(1, std::min(span, room));
    jumps[square - 1] = static_cast<uint32_t>(down ? square - length : square + length);
  }
  return jumps;
}

// Only a six gains ground, and a snake leaves one square of it. No game is longer, since this one
// stops on every square that is not within a roll of the last, and on one that is.
Jumps LongestGame(uint32_t squares) {
  Jumps jumps(squares);
  for (uint32_t square = 2; square < squares; ++square) {
    jumps[square - 1] = std::max(square, kClassicDie) - (kClassicDie - 1);
  }
  return jumps;
}

// A ladder leads to the top, and from there only a one gains ground, by a snake to the square
// below. The way out is a ladder near the start.
Jumps LongestDescent(uint32_t squares) {
  Jumps jumps(squares, 1);
  jumps.front() = jumps.back() = Layout::kNoJump;
  jumps[1] = squares - kClassicDie - 1;
  jumps[kClassicDie + 1] = squares;
  for (uint32_t square = kClassicDie + 3; square <= squares - kClassicDie; ++square) {
    jumps[square - 1] = square - 2;
  }
  return jumps;
}

// The later squares move up, and so does whatever led into the gap.
Case<Board> WithoutSquares(const Case<Board>& own, uint32_t first, uint32_t count) {
  const auto renumbered = [&](uint32_t square) {
    if (square <= first) return square;
    return std::min(std::max(square, first + 1 + count), own.input.squares()) - count;
  };
  Jumps jumps = own.input.jumps();
  jumps.erase(jumps.begin() + first, jumps.begin() + first + count);
  for (uint32_t& jump : jumps) jump = renumbered(jump);
  return {Layout(jumps, own.input.die()),
          {renumbered(own.query.start), renumbered(own.query.goal)},
          own.max_moves};
}

// Top first, with `separator` between the cells.
std::vector<std::string> RowsOf(const Layout& layout, const char* separator) {
  const uint32_t side = SideOf(layout);
  std::vector<std::string> rows;
  for (uint32_t height = side; height-- > 0;) {
    const auto first = layout.jumps().begin() + height * side;
    std::vector<int64_t> cells(first, first + side);
    std::replace(cells.begin(), cells.end(), 0, -1);
    if (height % 2 == 1) std::reverse(cells.begin(), cells.end());
    rows.push_back(absl::StrJoin(cells, separator));
  }
  return rows;
}

class BoardProblem final : public Problem<Board> {
 public:
  explicit BoardProblem(Form form) : form_(form) {}

  std::vector<Case<Board>> EdgeCases() const override {
    return {Game(1, {}),
            Game(2, {}),
            Game(2, {{2, 1}, {3, 1}}),
            Game(3, {}),
            Game(3, {{2, 9}}),
            Game(3, {{7, 2}}),
            Game(3, {{2, 8}, {8, 9}}),
            Game(3, {{1, 9}, {9, 1}}),
            Game(3, {{2, 3}, {3, 2}}),
            Game(3, {{2, 1}, {3, 1}, {4, 1}, {5, 1}, {6, 1}, {7, 1}}),
            Game(3, {{2, 1}, {3, 1}, {4, 1}, {5, 5}, {6, 1}, {7, 1}}),
            Game(4, {{2, 10}, {10, 2}}),
            Game(5, {{21, 3}})};
  }

  Case<Board> Small(datasets::Random& random) const override {
    const auto side = static_cast<uint32_t>(random.Pick(std::array{2, 3, 4, 4, 5, 5, 5, 6, 7}));
    if (form_ != Form::kStrategy || random.Below(2) == 0) {
      return Game(RandomJumps(random, side * side));
    }
    const auto squares = static_cast<uint32_t>(random.Between(1, 150));
    const auto square = [&] { return static_cast<uint32_t>(random.Between(1, squares)); };
    Jumps jumps = RandomJumps(random, squares);
    if (random.Below(4) == 0) jumps.front() = square();
    if (random.Below(4) == 0) jumps.back() = square();
    const auto die = static_cast<uint32_t>(random.Between(1, random.Below(4) == 0 ? 100 : 8));
    Case<Board> own = {Layout(jumps, die), {square(), square()}};
    if (random.Below(4) == 0) own.max_moves = random.Below(8);
    return own;
  }

  Case<Board> Large(datasets::Random& random, size_t step) const override {
    constexpr std::array<uint32_t, kLargeSteps> kSides = {8, 11, 14, 17, 19, 20};
    return Game(RandomJumps(random, kSides[step] * kSides[step]));
  }

  Quota RandomCases() const override { return {.small = 3'000, .large = 20}; }

  std::vector<Extreme<Board>> Extremes() const override {
    std::vector<Extreme<Board>> extremes;
    for (uint32_t side = 4; side <= kLongestSide; ++side) {
      const uint32_t squares = side * side;
      const uint32_t sixes = (squares - 1 + kClassicDie - 1) / kClassicDie;
      extremes.push_back({"a board without jumps", Game(side, {}), sixes});
      Jumps longest = LongestGame(squares);
      extremes.push_back({"the longest game of its side", Game(longest), squares - kClassicDie});
      longest[squares - 2] = 1;
      extremes.push_back({"a long game that cannot be won", Game(longest), std::nullopt});
      extremes.push_back({"a long game that leads downwards", Game(LongestDescent(squares)),
                          squares - 2 * kClassicDie});
    }
    return extremes;
  }

  bool ForEachSmaller(const Case<Board>& own, const Visit& visit) const override {
    const uint32_t squares = own.input.squares();
    const uint32_t count = form_ == Form::kStrategy ? 1 : 2 * SideOf(own.input) - 1;
    for (uint32_t first = 0; count < squares && first + count <= squares; ++first) {
      if (visit(WithoutSquares(own, first, count))) return true;
    }
    return ForEachRun(squares, [&](ptrdiff_t first, size_t cleared) {
      Jumps fewer = own.input.jumps();
      std::fill_n(fewer.begin() + first, cleared, Layout::kNoJump);
      return fewer != own.input.jumps() &&
             visit({Layout(fewer, own.input.die()), own.query, own.max_moves});
    });
  }

  bool Allows(const Case<Board>& own) const override {
    if (form_ == Form::kStrategy) return true;
    const Jumps& jumps = own.input.jumps();
    return jumps.size() > 1 && Misfit(own).empty() && jumps.front() == Layout::kNoJump &&
           jumps.back() == Layout::kNoJump;
  }

  std::string Misfit(const Case<Board>& own) const override {
    const Layout& layout = own.input;
    if (SideOf(layout) * SideOf(layout) != layout.squares()) return "the board is not square";
    if (layout.die() != kClassicDie) return "the die does not have six faces";
    const bool game = own.query.start == 1 && own.query.goal == layout.squares();
    return game ? "" : "a query does not lead from the first square to the last";
  }

  Path<Board> RightRoute(const Case<Board>& own) const override {
    return datasets::NaiveRoute(own.input, own.query, {.max_moves = own.max_moves});
  }

  std::string ClassicInput(const Case<Board>& own) const override {
    return std::to_string(SideOf(own.input)) + "\n" + absl::StrJoin(RowsOf(own.input, " "), "\n") +
           "\n";
  }

  std::string ClassicAnswer(Answer moves) const override {
    return moves ? std::to_string(*moves) : "-1";
  }

  std::string Text(const Case<Board>& own) const override {
    if (form_ == Form::kProgram) return ClassicInput(own);
    if (form_ != Form::kStrategy)
      return "[[" + absl::StrJoin(RowsOf(own.input, ","), "],[") + "]]\n";
    std::string jumps;
    for (uint32_t square = 1; square <= own.input.squares(); ++square) {
      if (own.input.jumps()[square - 1] == Layout::kNoJump) continue;
      jumps += std::to_string(square) + " -> " + std::to_string(own.input.Follow(square)) + "\n";
    }
    return jumps.empty() ? "# no jumps\n" : jumps;
  }

  std::string Command(const Case<Board>& own) const override {
    if (form_ != Form::kStrategy) return "board FILE";
    return "board FILE --squares " + std::to_string(own.input.squares()) + " --die " +
           std::to_string(own.input.die()) + " --queries <(echo " +
           std::to_string(own.query.start) + " " + std::to_string(own.query.goal) + ")";
  }

 private:
  Form form_;
};

}  // namespace

template <>
std::unique_ptr<Problem<Board>> ProblemOf(Form form) {
  return std::make_unique<BoardProblem>(form);
}

}  // namespace hops::check
