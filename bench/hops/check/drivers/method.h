// Calls a user's class Solution on the file "input" whenever a byte arrives on descriptor 3. It is
// C++11, and comes before the user's file, whose macros could otherwise break it.
#pragma once

#include <sys/resource.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <iostream>
#include <iterator>
#include <set>
#include <string>
#include <type_traits>
#include <unordered_set>
#include <utility>
#include <vector>

#include "hops/support/stopwatch.h"

namespace hops_driver {

using List = std::vector<std::string>;

// A parameter that is no reference takes the argument over, so that no copy is timed.
template <class S, class Words>
auto Call(S& own, std::string& start, std::string& goal, Words& words, int)
    -> decltype(own.ladderLength(start, goal, std::move(words))) {
  return own.ladderLength(start, goal, std::move(words));
}
template <class S, class Words>
auto Call(S& own, std::string& start, std::string& goal, Words& words, long)
    -> decltype(own.ladderLength(start, goal, words)) {
  return own.ladderLength(start, goal, words);
}
template <class S, class Rows>
auto Call(S& own, Rows& rows, int) -> decltype(own.snakesAndLadders(std::move(rows))) {
  return own.snakesAndLadders(std::move(rows));
}
template <class S, class Rows>
long long Call(S& own, Rows& rows, long) {
  return own.snakesAndLadders(rows);
}

// The container that S takes.
template <class S, class Words>
auto Takes(int) -> decltype(Call(std::declval<S&>(), std::declval<std::string&>(),
                                 std::declval<std::string&>(), std::declval<Words&>(), 0),
                            std::true_type());
template <class S, class Words>
std::false_type Takes(long);
template <class S, class Words, class Otherwise>
using WordsOr =
    typename std::conditional<decltype(Takes<S, Words>(0))::value, Words, Otherwise>::type;

// Making the object is timed, since a constructor may prepare.
template <class S, class... Arguments>
void Answer(Arguments&... arguments) {
  const hops::Stopwatch watch;
  S* const own = new S();
  const long long answer = Call(*own, arguments..., 0);
  delete own;
  const double seconds = watch.Seconds();
  std::cout.flush();
  std::fflush(stdout);
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  dprintf(3, "%.9f %ld %lld\n", seconds, usage.ru_maxrss, answer);
}

inline bool Woken() {
  char byte = 0;
  return read(3, &byte, 1) == 1;
}

template <class S>
int word_main() {
  using Words =
      WordsOr<S, List, WordsOr<S, std::set<std::string>, std::unordered_set<std::string>>>;
  static_assert(decltype(Takes<S, Words>(0))::value,
                "hops needs a public ladderLength(string, string, vector<string>&), or one with "
                "an unordered_set<string>");
  dprintf(3, std::is_same<Words, List>::value ? "method\n" : "older\n");
  while (Woken()) {
    std::ifstream input("input");
    std::string start;
    std::string goal;
    input >> start >> goal;
    Words words(std::istream_iterator<std::string>{input}, std::istream_iterator<std::string>{});
    Answer<S>(start, goal, words);
  }
  return 0;
}

template <class S>
int board_main() {
  dprintf(3, "method\n");
  while (Woken()) {
    std::ifstream input("input");
    size_t side = 0;
    input >> side;
    std::vector<std::vector<int>> rows(side, std::vector<int>(side));
    for (std::vector<int>& row : rows) {
      for (int& cell : row) input >> cell;
    }
    Answer<S>(rows);
  }
  return 0;
}

}  // namespace hops_driver
