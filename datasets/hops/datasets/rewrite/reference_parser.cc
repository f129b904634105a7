// Knuth's generalisation of Dijkstra's algorithm (1977), on dotted rules: an item says that a
// rule's letters up to its dot derive a span of the text, and items are settled cheapest first. As
// in Earley's parser, a rule is tried only where its letter is wanted.
#include "hops/datasets/rewrite/reference_parser.h"

#include <algorithm>
#include <functional>
#include <map>
#include <queue>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "hops/support/utf8.h"

namespace hops::datasets {
namespace {

struct Production {
  char32_t letter;
  std::u32string yield;
};

std::u32string Decoded(const std::string& text) {
  std::u32string letters;
  for (size_t at = 0; at < text.size();) letters += utf8::Next(text, at);
  return letters;
}

class Chart {
 public:
  // The last production yields the start.
  Chart(std::vector<Production> productions, const std::u32string& text)
      : productions_(std::move(productions)), length_(text.size()) {
    for (size_t at = 0; at < length_; ++at) derived_[{text[at], at}][at + 1] = 0;
    Offer({productions_.size() - 1, 0, 0, 0}, 0);
  }

  std::optional<uint64_t> Run(size_t max_steps) {
    while (!agenda_.empty()) {
      const auto [moves, item] = agenda_.top();
      agenda_.pop();
      if (steps_ > max_steps) return std::nullopt;
      if (moves > best_[item]) continue;
      const auto [rule, dot, from, to] = item;
      const auto& [letter, yield] = productions_[rule];
      if (dot < yield.size()) {
        Await(item, yield[dot], moves);
      } else if (rule + 1 < productions_.size()) {
        Derive(letter, from, to, moves);
      } else if (to == length_) {
        return moves;
      }
    }
    return kNoDerivation;
  }

 private:
  using Item = std::tuple<size_t, size_t, size_t, size_t>;  // Rule, dot, and the span's ends.
  using Place = std::pair<char32_t, size_t>;                // A letter, and where its span begins.
  using Priced = std::pair<uint64_t, Item>;

  void Offer(const Item& item, uint64_t moves) {
    ++steps_;
    const auto [known, fresh] = best_.try_emplace(item, moves);
    if (!fresh && known->second <= moves) return;
    agenda_.emplace(known->second = moves, item);
  }

  void Advance(const Priced& waiting, size_t to, uint64_t moves) {
    const auto [rule, dot, from, at] = waiting.second;
    Offer({rule, dot + 1, from, to}, std::min(waiting.first + moves, kNoDerivation / 4));
  }

  void Await(const Item& item, char32_t letter, uint64_t moves) {
    const Place place = {letter, std::get<3>(item)};
    for (size_t rule = 0; waiting_[place].empty() && rule + 1 < productions_.size(); ++rule) {
      if (productions_[rule].letter == letter) Offer({rule, 0, place.second, place.second}, 1);
    }
    waiting_[place].emplace_back(moves, item);
    for (const auto& [to, cost] : derived_[place]) Advance({moves, item}, to, cost);
  }

  void Derive(char32_t letter, size_t from, size_t to, uint64_t moves) {
    const auto [known, fresh] = derived_[{letter, from}].try_emplace(to, moves);
    if (!fresh && known->second <= moves) return;
    known->second = moves;
    for (const Priced& waiting : waiting_[{letter, from}]) Advance(waiting, to, moves);
  }

  std::vector<Production> productions_;
  size_t length_;
  std::map<Item, uint64_t> best_;
  std::priority_queue<Priced, std::vector<Priced>, std::greater<>> agenda_;
  std::map<Place, std::vector<Priced>> waiting_;
  std::map<Place, std::map<size_t, uint64_t>> derived_;  // The moves, by where the span ends.
  size_t steps_ = 0;
};

}  // namespace

std::optional<uint64_t> ParsedMoves(const Rules& rules, const Query<Rewrite>& query,
                                    size_t max_steps) {
  for (const bool forwards : {true, false}) {
    std::vector<Production> productions;
    for (const Rule& rule : rules.list()) {
      const std::u32string one = Decoded(forwards ? rule.left : rule.right);
      if (one.size() == 1)
        productions.push_back({one[0], Decoded(forwards ? rule.right : rule.left)});
    }
    if (productions.size() < rules.list().size()) continue;
    productions.push_back({0, Decoded(forwards ? query.start : query.goal)});
    return Chart(std::move(productions), Decoded(forwards ? query.goal : query.start))
        .Run(max_steps);
  }
  return std::nullopt;
}

}  // namespace hops::datasets
