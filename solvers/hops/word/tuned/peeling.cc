#include "hops/word/tuned/peeling.h"

#include <algorithm>
#include <vector>

namespace hops::word {
namespace {

// A word with more remaining neighbours has many pairs to check, and seldom passes.
constexpr size_t kMostNeighbours = 8;
// Peeling goes on past the dead ends only if this share of a sample could go at once. Below that,
// it takes about as long as the rest of the preparation and saves a search almost nothing.
constexpr size_t kSample = 512;
constexpr double kLeastShare = 0.15;

class Peeler {
 public:
  explicit Peeler(const Graph& graph)
      : graph_(graph),
        states_(graph.words()),
        neighbours_(graph.max_degree()),
        corner_(graph.lexicon().packing().limbs()) {
    for (uint32_t word = 0; word < graph.words(); ++word)
      states_[word] = graph.IsDeadEnd(word) ? kGone : kQueued;
  }

  bool Pays(const std::vector<uint32_t>& words) {
    const size_t count = std::min(kSample, words.size());
    double passed = 0;
    for (size_t i = 0; i < count; ++i) passed += CanGo(words[i * words.size() / count]) ? 1 : 0;
    return passed >= kLeastShare * static_cast<double>(count);
  }

  // Tries each word, and again whenever a neighbour of it has gone.
  void Run(std::vector<uint32_t> queue, Array<uint32_t>& gone, Meter& meter) {
    for (size_t head = 0; head < queue.size(); ++head) {
      const uint32_t word = queue[head];
      meter.Spend(graph_.Neighbours(word).size());
      states_[word] = kIdle;
      if (!CanGo(word)) continue;
      states_[word] = kGone;
      gone.push_back(word);
      for (const uint32_t next : std::span(neighbours_).first(degree_)) {
        if (states_[next] == kIdle) states_[queue.emplace_back(next)] = kQueued;
      }
    }
  }

 private:
  enum State : uint8_t { kIdle, kQueued, kGone };

  // Leaves the word's remaining neighbours in the members.
  bool CanGo(uint32_t word) {
    size_t degree = 0;
    for (const uint32_t next : graph_.Neighbours(word)) {
      neighbours_[degree] = next;
      degree += states_[next] != kGone ? 1 : 0;
    }
    degree_ = degree;
    if (degree > kMostNeighbours) return false;
    // A row lists bucket after bucket, so its two ends are the likeliest to fail.
    for (size_t i = 0; i < degree; ++i) {
      for (size_t j = degree - 1; j > i; --j) {
        if (!HaveWayRound(neighbours_[i], word, neighbours_[j])) return false;
      }
    }
    return true;
  }

  bool HaveWayRound(uint32_t from, uint32_t through, uint32_t to) {
    const Lexicon& lexicon = graph_.lexicon();
    const uint64_t* const a = lexicon.key(from);
    const uint64_t* const b = lexicon.key(to);
    if (lexicon.packing().Distance(a, b) == 1) return true;
    // The one other word between them makes the same two changes in the other order.
    for (size_t limb = 0; limb < corner_.size(); ++limb)
      corner_[limb] = a[limb] ^ lexicon.key(through)[limb] ^ b[limb];
    const uint32_t other = lexicon.Find(corner_.data());
    return other != kNoWord && states_[other] != kGone;
  }

  const Graph& graph_;
  std::vector<State> states_;
  std::vector<uint32_t> neighbours_;
  size_t degree_ = 0;
  std::vector<uint64_t> corner_;
};

}  // namespace

Peeling Peel(const Graph& graph, Meter& meter) {
  // Each word is written to both lists, and kept by one.
  Peeling peeling = {Array<uint32_t>(graph.words()), 0};
  std::vector<uint32_t> others(graph.words());
  for (uint32_t word = 0; word < graph.words(); ++word) {
    peeling.words[peeling.dead_ends] = others[word - peeling.dead_ends] = word;
    peeling.dead_ends += graph.IsDeadEnd(word) ? 1 : 0;
  }
  peeling.words.resize(peeling.dead_ends);
  others.resize(graph.words() - peeling.dead_ends);
  Peeler peeler(graph);
  if (peeler.Pays(others)) peeler.Run(std::move(others), peeling.words, meter);
  return peeling;
}

}  // namespace hops::word
