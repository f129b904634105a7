#include "hops/datasets/rewrite/reference.h"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "hops/datasets/rewrite/reference_parser.h"
#include "hops/search/flat_table.h"

namespace hops::datasets {
namespace {

// Everything within some number of moves of one end.
struct Ball {
  explicit Ball(const std::string& centre) : rim{centre} { inside.insert(centre); }

  std::vector<Rule> rules;
  internal::FlatSet<std::string> inside;
  std::vector<std::string> rim;
};

// Widens `ball` by one move; returns whether it then touches `other`.
bool Widen(Ball& ball, const Ball& other, auto count) {
  for (const std::string& text : std::exchange(ball.rim, {})) {
    for (const auto& [from, to] : ball.rules) {
      for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + 1)) {
        std::string next = text;
        next.replace(at, from.size(), to);
        if (!ball.inside.insert(next).second) continue;
        if (other.inside.contains(next)) return true;
        count(next);
        ball.rim.push_back(std::move(next));
      }
    }
  }
  return false;
}

Answer SearchedAnswer(const Rules& rules, const Query<Rewrite>& query, uint32_t max_moves,
                      size_t max_states) {
  if (query.start == query.goal) return 0;
  Ball forward(query.start);
  Ball backward(query.goal);
  forward.rules = rules.list();
  for (const Rule& rule : rules.list()) backward.rules.push_back({rule.right, rule.left});

  size_t states = 0;
  for (uint32_t moves = 0; moves < max_moves; ++moves) {
    if (forward.rim.empty() || backward.rim.empty()) break;
    const auto count = [&](const std::string& text) {
      states += 1 + text.size() / 64;
      if (states <= max_states) return;
      throw std::runtime_error("cannot check the answers: the reference search passed " +
                               std::to_string(max_states) + " states; a move limit of " +
                               std::to_string(moves) + " or less would fit");
    };
    const bool met = forward.rim.size() <= backward.rim.size() ? Widen(forward, backward, count)
                                                               : Widen(backward, forward, count);
    if (met) return moves + 1;
  }
  return std::nullopt;
}

}  // namespace

Answer ReferenceAnswer(const Rules& rules, const Query<Rewrite>& query, uint32_t max_moves,
                       size_t max_states) {
  // A short route through long strings is quicker to search for than to parse.
  constexpr size_t kQuickStates = 20'000;
  try {
    return SearchedAnswer(rules, query, max_moves, std::min(kQuickStates, max_states));
  } catch (const std::runtime_error&) {
    if (max_states <= kQuickStates) throw;
  }
  if (const auto moves = ParsedMoves(rules, query, max_states))
    return *moves <= max_moves ? Answer(*moves) : std::nullopt;
  return SearchedAnswer(rules, query, max_moves, max_states);
}

}  // namespace hops::datasets
