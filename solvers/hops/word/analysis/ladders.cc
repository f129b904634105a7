#include "hops/word/analysis/ladders.h"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <utility>

#include "hops/search/flat_table.h"

namespace hops::word {

Ladders::Ladders(const Graph& graph, const Query<Word>& query, Meter& meter)
    : graph_(graph), query_(query), meter_(meter), ends_(graph.lexicon()), sweep_(graph) {
  const uint32_t max_moves = meter.limits().max_moves;
  ends_.Pack(query);
  if (query.start == query.goal) {
    only_ = {query.start};
  } else if (!ends_.Locate(query)) {
    if (max_moves > 0) only_ = {query.start, query.goal};
  } else {
    sweep_.Start(ends_.targets());
    for (uint32_t steps = 0; steps / graph.steps_a_move() + ends_.extra_moves() <= max_moves;
         ++steps) {
      for (const uint32_t source : ends_.sources()) {
        if (sweep_.steps(source) == steps) firsts_.push_back(source);
      }
      if (!firsts_.empty() || !sweep_.Advance(meter)) break;
    }
    std::sort(firsts_.begin(), firsts_.end());
  }
}

std::string Ladders::Count() const {
  if (!only_.empty()) return "1";
  using Tally = boost::multiprecision::cpp_int;
  internal::FlatMap<uint32_t, Tally> level;  // In how many ways each word is reached.
  for (const uint32_t word : firsts_) level[word] = 1;
  while (level.size() > 0 && sweep_.steps(level.begin()->first) > 0) {
    internal::FlatMap<uint32_t, Tally> next;
    for (const auto& [word, ways] : level) {
      for (const uint32_t onward : Onward(word)) next[onward] += ways;
    }
    level = std::move(next);
  }
  Tally total;
  for (const auto& [word, ways] : level) total += ways;
  return total.str();
}

void Ladders::ForEach(const std::function<bool(const Path<Word>&)>& visit) const {
  if (!only_.empty()) visit(only_);
  // For each place in the route, the words not yet tried there, the next one last.
  std::vector<std::vector<uint32_t>> untried = {{firsts_.rbegin(), firsts_.rend()}};
  std::vector<uint32_t> route;
  Path<Word> ladder;
  while (!untried.empty()) {
    if (untried.back().empty()) {
      untried.pop_back();
      continue;
    }
    route.resize(untried.size());
    route.back() = untried.back().back();
    untried.back().pop_back();
    if (sweep_.steps(route.back()) > 0) {
      const std::vector<uint32_t> onward = Onward(route.back());
      untried.emplace_back(onward.rbegin(), onward.rend());
      continue;
    }
    ladder.clear();
    ends_.Spell(query_, route, ladder);
    if (!visit(ladder)) return;
  }
}

std::vector<uint32_t> Ladders::Onward(uint32_t word) const {
  std::vector<uint32_t> nodes = {word};
  for (uint32_t step = 0; step < graph_.steps_a_move(); ++step) {
    std::vector<uint32_t> nearer;
    for (const uint32_t node : nodes) {
      meter_.Generate(graph_.Neighbours(node).size());
      for (const uint32_t next : graph_.Neighbours(node)) {
        if (sweep_.steps(next) == sweep_.steps(node) - 1) nearer.push_back(next);
      }
    }
    nodes = std::move(nearer);
  }
  std::sort(nodes.begin(), nodes.end());
  return nodes;
}

}  // namespace hops::word
