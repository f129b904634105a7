// The truth that the phase `sets` is checked against: each container in a hand-written search, with
// no meter, and in long turns. It prints each row's nanoseconds for a state.
// Usage: calibration-loops DATASET, a word dataset of the standard tier.
#include <hops_found_containers.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "absl/container/btree_set.h"
#include "absl/container/flat_hash_set.h"
#include "absl/container/node_hash_set.h"
#include "hops/datasets/catalogue.h"
#include "hops/harness/measure/heap.h"
#include "hops/support/stopwatch.h"

namespace {

using hops::Word;
using std::string;
using Queries = std::vector<hops::Query<Word>>;

constexpr int kSizes = 4;
constexpr size_t kWarmQueries = 150;
constexpr size_t kTimedQueries = 250;

template <class Set>
struct Side {
  struct Node {
    string word;
    size_t parent;
  };

  explicit Side(const string& root) : queue{{root, 0}} { seen.insert(root); }
  size_t frontier() const { return queue.size() - head; }

  std::vector<Node> queue;
  Set seen;
  size_t head = 0;
};

// Returns how many words it expanded. They are of a to z, and connected.
template <class Set>
[[gnu::noinline, gnu::flatten]] size_t Search(const Set& words, const hops::Query<Word>& query) {
  Side<Set> forward(query.start);
  Side<Set> backward(query.goal);
  while (true) {
    Side<Set>& near = forward.frontier() <= backward.frontier() ? forward : backward;
    const Side<Set>& far = &near == &forward ? backward : forward;
    bool met = false;
    for (const size_t end = near.queue.size(); near.head < end && !met; ++near.head) {
      string word = near.queue[near.head].word;
      for (char& letter : word) {
        const char own = letter;
        for (char other = 'a'; other <= 'z'; ++other) {
          letter = other;
          if (other == own || words.find(word) == words.end()) continue;
          if (met || !near.seen.insert(word).second) continue;
          near.queue.push_back({word, near.head});
          met = far.seen.find(word) != far.seen.end();
        }
        letter = own;
      }
    }
    if (met) return forward.head + backward.head;
  }
}

template <class Set>
double NanosecondsAState(const hops::Dictionary& dictionary, const Queries& queries) {
  Set words;
  if constexpr (requires { words.reserve(1); }) words.reserve(dictionary.words().size());
  for (const string& word : dictionary.words()) words.insert(word);
  size_t states = 0;
  for (size_t i = 0; i < kWarmQueries; ++i) states += Search(words, queries[i]);
  const size_t before = states;
  const hops::Stopwatch watch;
  for (size_t i = kWarmQueries; i < queries.size(); ++i) states += Search(words, queries[i]);
  return watch.Seconds() * 1e9 / static_cast<double>(states - before);
}

}  // namespace

int main(int argc, char** argv) {
  const auto catalogue = hops::WordCatalogue(hops::Tier::kStandard);
  const auto dataset =
      std::ranges::find(catalogue, argc == 2 ? argv[1] : "", &hops::Dataset<Word>::name);
  if (dataset == catalogue.end() || !dataset->scaled) return 2;
  hops::harness::ConfigureHeap();
  std::map<string, double> times;
  for (int size = 0; size < kSizes; ++size) {
    const auto workload = dataset->scaled(std::exp2(static_cast<double>(size) / kSizes)).load();
    const Queries queries = workload.fresh.draw(workload.input, size, kWarmQueries + kTimedQueries);
    const auto add = [&](const char* row, auto measure) {
      times[row] += measure(workload.input, queries) / kSizes;
      hops::harness::MergeFreedBlocks();
    };
    // NOLINTBEGIN(bugprone-macro-parentheses)
#define HOPS_TIME_HASH_SET(name, Set)                    \
  add(#name "-default", NanosecondsAState<Set<string>>); \
  add(#name "-absl", NanosecondsAState<Set<string, absl::Hash<string>>>);
    // NOLINTEND(bugprone-macro-parentheses)
    HOPS_TIME_HASH_SET(std_unordered, std::unordered_set)
    HOPS_TIME_HASH_SET(absl_flat, absl::flat_hash_set)
    HOPS_TIME_HASH_SET(absl_node, absl::node_hash_set)
    HOPS_FOUND_CONTAINERS(HOPS_TIME_HASH_SET)
    add("absl_flat-std",
        NanosecondsAState<absl::flat_hash_set<string, std::hash<string>, std::equal_to<string>>>);
    add("absl_node-std",
        NanosecondsAState<absl::node_hash_set<string, std::hash<string>, std::equal_to<string>>>);
    add("std_set-default", NanosecondsAState<std::set<string>>);
    add("absl_btree-default", NanosecondsAState<absl::btree_set<string>>);
  }
  for (const auto& [row, time] : times) std::cout << row << ' ' << time << '\n';
}
