#include "hops/datasets/word/reference.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <numeric>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/hash/hash.h"
#include "hops/support/utf8.h"

namespace hops::datasets {
namespace {

constexpr uint32_t kLookAhead = 16;
constexpr uint32_t kEnd = UINT32_MAX;

// What stands before and after one letter.
std::pair<std::string_view, std::string_view> Around(std::string_view word, size_t position) {
  size_t at = 0;
  for (; position > 0; --position) at += utf8::Width(word[at]);
  return {word.substr(0, at), word.substr(at + utf8::Width(word[at]))};
}

// For each word, the first that differs from it at most at `position`.
std::vector<uint32_t> FirstsOfBuckets(const std::vector<std::string>& words, size_t position) {
  std::vector<size_t> hashes(words.size());
  for (size_t word = 0; word < words.size(); ++word)
    hashes[word] = absl::HashOf(Around(words[word], position));
  const auto hash = [&](uint32_t word) { return hashes[word]; };
  const auto same = [&](uint32_t a, uint32_t b) {
    return Around(words[a], position) == Around(words[b], position);
  };
  absl::flat_hash_set<uint32_t, decltype(hash), decltype(same)> seen(2 * words.size(), hash, same);
  std::vector<uint32_t> firsts(words.size());
  for (uint32_t word = 0; word < words.size(); ++word) {
    if (word + kLookAhead < words.size()) seen.prefetch(word + kLookAhead);
    firsts[word] = *seen.insert(word).first;
  }
  return firsts;
}

}  // namespace

WordReference::WordReference(Dictionary dictionary) : dictionary_(std::move(dictionary)) {
  const std::vector<std::string>& words = dictionary_.words();
  const size_t length = dictionary_.length();
  numbers_.reserve(words.size());
  for (uint32_t word = 0; word < words.size(); ++word) numbers_.try_emplace(words[word], word);

  buckets_.resize(words.size() * length);
  members_ = {kEnd};  // The bucket of every word that is alone in its own.
  for (size_t position = 0; position < length; ++position) {
    const std::vector<uint32_t> firsts = FirstsOfBuckets(words, position);
    std::vector<uint32_t> sizes(words.size());
    for (const uint32_t first : firsts) ++sizes[first];
    std::vector<uint32_t> begins(words.size());
    for (uint32_t first = 0; first < words.size(); ++first) {
      if (sizes[first] < 2) continue;
      if (members_.size() + sizes[first] >= kEnd)
        throw std::length_error("too many words to check");
      begins[first] = members_.size();
      members_.resize(members_.size() + sizes[first] + 1, kEnd);
    }
    for (auto word = static_cast<uint32_t>(words.size()); word-- > 0;) {
      const uint32_t begin = buckets_[word * length + position] = begins[firsts[word]];
      if (begin != 0) members_[begin + --sizes[firsts[word]]] = word;
    }
  }
}

void WordReference::ForEachNeighbour(uint32_t word, auto visit) const {
  const size_t length = dictionary_.length();
  for (size_t position = 0; position < length; ++position) {
    for (size_t at = buckets_[word * length + position]; members_[at] != kEnd; ++at) {
      if (members_[at] != word) visit(members_[at]);
    }
  }
}

void WordReference::FetchAhead(const std::vector<uint32_t>& queue, size_t head) const {
  if (head + kLookAhead >= queue.size()) return;
  const size_t length = dictionary_.length();
  __builtin_prefetch(&buckets_[queue[head + kLookAhead] * length]);
  for (size_t position = 0; position < length; ++position)
    __builtin_prefetch(&members_[buckets_[queue[head + kLookAhead / 2] * length + position]]);
}

std::vector<uint32_t> WordReference::Roots(const std::string& word) const {
  if (const auto listed = numbers_.find(word); listed != numbers_.end()) return {listed->second};
  std::vector<uint32_t> neighbours;
  for (uint32_t other = 0; other < dictionary_.words().size(); ++other) {
    if (utf8::Distance(dictionary_.words()[other], word) == 1) neighbours.push_back(other);
  }
  return neighbours;
}

Answer WordReference::Moves(const Query<Word>& query) const {
  const size_t differing = utf8::Distance(query.start, query.goal);
  if (differing <= 1) return differing;
  Answer moves = Moves(Roots(query.start), Roots(query.goal));
  for (const std::string* end : {&query.start, &query.goal}) {
    if (moves && !numbers_.contains(*end)) ++*moves;
  }
  return moves;
}

Answer WordReference::Moves(const std::vector<uint32_t>& starts,
                            const std::vector<uint32_t>& goals) const {
  std::array<std::vector<uint32_t>, 2> levels = {starts, goals};
  std::array<std::vector<bool>, 2> seen;
  seen.fill(std::vector<bool>(dictionary_.words().size()));
  for (const uint32_t word : starts) seen[0][word] = true;
  for (const uint32_t word : goals) {
    if (seen[0][word]) return 0;
    seen[1][word] = true;
  }
  for (uint32_t moves = 1; !levels[0].empty() && !levels[1].empty(); ++moves) {
    const size_t side = levels[0].size() <= levels[1].size() ? 0 : 1;
    const std::vector<uint32_t> level = std::exchange(levels[side], {});
    for (size_t head = 0; head < level.size(); ++head) {
      FetchAhead(level, head);
      bool met = false;
      ForEachNeighbour(level[head], [&](uint32_t other) {
        met |= seen[1 - side][other];
        if (!seen[side][other]) levels[side].push_back(other);
        seen[side][other] = true;
      });
      if (met) return moves;
    }
  }
  return std::nullopt;
}

bool WordReference::IsRoute(const Query<Word>& query, const Path<Word>& path) const {
  if (path.empty() || path.front() != query.start || path.back() != query.goal) return false;
  for (size_t i = 1; i < path.size(); ++i) {
    if (path[i] != query.goal && !numbers_.contains(path[i])) return false;
    if (utf8::Distance(path[i - 1], path[i]) != 1) return false;
  }
  return true;
}

void WordReference::Sweep(std::vector<uint32_t> queue, auto expand, auto meet) const {
  std::vector<bool> seen(dictionary_.words().size());
  for (const uint32_t word : queue) seen[word] = true;
  for (size_t head = 0; head < queue.size() && expand(queue[head]); ++head) {
    FetchAhead(queue, head);
    ForEachNeighbour(queue[head], [&](uint32_t other) {
      if (seen[other]) return;
      seen[other] = true;
      queue.push_back(other);
      meet(other);
    });
  }
}

std::vector<uint32_t> WordReference::Neighbours(uint32_t word) const {
  std::vector<uint32_t> neighbours;
  ForEachNeighbour(word, [&](uint32_t next) { neighbours.push_back(next); });
  return neighbours;
}

std::vector<uint32_t> WordReference::WordsAt(uint32_t start, uint32_t moves) const {
  std::vector<std::vector<uint32_t>> levels = {{start}};
  size_t depth = 0;
  size_t left = 1;  // Of the level that is being expanded.
  const auto expand = [&](uint32_t) {
    if (left == 0) left = levels[++depth].size();
    --left;
    return depth < moves;
  };
  Sweep({start}, expand, [&](uint32_t word) {
    levels.resize(depth + 2);
    levels.back().push_back(word);
  });
  std::sort(levels.back().begin(), levels.back().end());
  return levels.back();
}

std::vector<WordReference::Meeting> WordReference::Meetings(uint32_t start) const {
  std::vector<Meeting> meetings;
  uint32_t expanded = 0;
  Sweep(
      {start}, [&](uint32_t) { return ++expanded > 0; },
      [&](uint32_t word) {
        meetings.push_back({word, expanded});
      });
  return meetings;
}

Counters WordReference::Count(const Query<Word>& query) const {
  if (const size_t differing = utf8::Distance(query.start, query.goal); differing <= 1)
    return {.expanded = differing, .stored = differing};
  std::vector<bool> beside_goal(dictionary_.words().size());
  for (const uint32_t root : Roots(query.goal)) {
    if (dictionary_.words()[root] != query.goal) {
      beside_goal[root] = true;
    } else {
      ForEachNeighbour(root, [&](uint32_t other) { beside_goal[other] = true; });
    }
  }
  uint64_t expanded = numbers_.contains(query.start) ? 0 : 1;
  const auto expand = [&](uint32_t word) {
    ++expanded;
    return !beside_goal[word];
  };
  uint64_t stored = 1;
  Sweep(Roots(query.start), expand, [&](uint32_t) { ++stored; });
  return {.expanded = expanded, .stored = stored};
}

std::vector<uint32_t> WordReference::Component(size_t place) const {
  // Union-find, with one link a bucket's member: linear however large the buckets are.
  const size_t words = dictionary_.words().size();
  std::vector<uint32_t> leader(words);
  std::iota(leader.begin(), leader.end(), 0);
  const auto find = [&](uint32_t word) {
    while (leader[word] != word) word = leader[word] = leader[leader[word]];
    return word;
  };
  for (size_t at = 1; at < members_.size(); ++at) {
    if (members_[at - 1] == kEnd || members_[at] == kEnd) continue;
    const auto [low, high] = std::minmax({find(members_[at - 1]), find(members_[at])});
    leader[high] = low;
  }
  std::vector<uint32_t> sizes(words);
  for (uint32_t word = 0; word < words; ++word) ++sizes[find(word)];
  auto chosen = std::max_element(sizes.begin(), sizes.end());
  for (; place > 0 && chosen != sizes.end(); --place) {
    *chosen = 0;
    chosen = std::max_element(sizes.begin(), sizes.end());
  }
  std::vector<uint32_t> members;
  if (chosen == sizes.end() || *chosen == 0) return members;
  for (uint32_t word = 0; word < words; ++word) {
    if (find(word) == chosen - sizes.begin()) members.push_back(word);
  }
  return members;
}

std::vector<uint64_t> WordReference::Distances() const {
  const size_t words = dictionary_.words().size();
  constexpr size_t kAtOnce = 256;
  using Sources = std::bitset<kAtOnce>;
  std::vector<std::vector<uint32_t>> neighbours(words);
  for (uint32_t word = 0; word < words; ++word) {
    ForEachNeighbour(word, [&](uint32_t other) { neighbours[word].push_back(other); });
  }
  std::vector<uint64_t> pairs = {0};
  for (uint32_t first = 0; first < words; first += kAtOnce) {
    std::vector<Sources> seen(words);
    std::vector<Sources> arriving(words);
    std::vector<std::pair<uint32_t, Sources>> level;
    for (uint32_t word = first; word < std::min(first + kAtOnce, words); ++word) {
      level.emplace_back(word, seen[word].set(word - first));
    }
    std::vector<uint32_t> reached;
    std::vector<size_t> reached_after(words);
    for (size_t moves = 1; !level.empty(); ++moves) {
      for (const auto& [word, sources] : level) {
        for (const uint32_t other : neighbours[word]) {
          if (std::exchange(reached_after[other], moves) != moves) reached.push_back(other);
          arriving[other] |= sources;
        }
      }
      level.clear();
      for (const uint32_t word : reached) {
        const Sources fresh = std::exchange(arriving[word], {}) & ~seen[word];
        if (fresh.none()) continue;
        seen[word] |= fresh;
        level.emplace_back(word, fresh);
        pairs.resize(std::max(pairs.size(), moves + 1));
        pairs[moves] += fresh.count();
      }
      reached.clear();
    }
  }
  for (uint64_t& count : pairs) count /= 2;
  return pairs;
}

}  // namespace hops::datasets
