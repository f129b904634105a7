#include "hops/datasets/word/workload.h"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

#include "hops/datasets/support/random.h"

namespace hops::datasets {
namespace {

using Reference = std::shared_ptr<const WordReference>;
using Words = std::shared_ptr<const std::vector<uint32_t>>;

constexpr uint64_t kSeed = 1;
constexpr uint32_t kNearMoves = 3;
constexpr size_t kWalkMoves = 12;

Workload<Word> Checked(const Reference& reference, std::vector<Query<Word>> queries) {
  Workload<Word> workload = {reference->dictionary(), std::move(queries)};
  for (const Query<Word>& query : workload.queries) {
    Word::Validate(workload.input, query);
    workload.answers.push_back(reference->Moves(query));
  }
  // The puzzle's own check would read the whole list for each move.
  workload.is_route = [reference](const Dictionary&, const Query<Word>& query,
                                  const Path<Word>& path) {
    return reference->IsRoute(query, path);
  };
  return workload;
}

// Distinct random pairs; fewer than `count` only if there are no more.
std::vector<Query<Word>> DrawPairs(const Dictionary& dictionary, const Words& starts,
                                   const Words& goals, uint64_t seed, size_t count) {
  count = std::min(count, starts->size() * (goals->size() - (starts == goals ? 1 : 0)));
  std::set<std::pair<uint32_t, uint32_t>> drawn;
  std::vector<Query<Word>> queries;
  for (Random random(seed); queries.size() < count;) {
    const uint32_t start = random.Pick(*starts);
    const uint32_t goal = random.Pick(*goals);
    if (start == goal || !drawn.emplace(start, goal).second) continue;
    queries.push_back({dictionary.words()[start], dictionary.words()[goal]});
  }
  return queries;
}

// A random goal's place in breadth-first order (its Dijkstra rank) is uniform, so one sweep from a
// start gives the whole distribution for that start.
std::vector<CountedQuery<Word>> SweepFromOneStart(const WordReference& reference,
                                                  const Words& starts, const Words& goals,
                                                  uint64_t seed) {
  constexpr size_t kRanks = 256;
  const std::vector<std::string>& words = reference.dictionary().words();
  Random random(seed);
  const uint32_t start = random.Pick(*starts);
  if (starts != goals) {
    return {{{words[start], words[random.Pick(*goals)]},
             {.expanded = starts->size(), .stored = starts->size()}}};
  }
  const std::vector<WordReference::Meeting> meetings = reference.Meetings(start);
  std::vector<CountedQuery<Word>> sample;
  for (size_t i = 0; i < kRanks; ++i) {
    const size_t rank = (i * meetings.size() + random.Below(meetings.size())) / kRanks;
    sample.push_back({{words[start], words[meetings[rank].word]},
                      {.expanded = meetings[rank].expanded, .stored = rank + 2}});
  }
  return sample;
}

QuerySource<Word> PairSource(const Reference& reference, const Words& starts, const Words& goals) {
  return {[=](const Dictionary& dictionary, uint64_t seed, size_t count) {
            // The fixed queries come from kSeed, which is also a race's usual seed.
            return DrawPairs(dictionary, starts, goals, ~seed, count);
          },
          [=](const Dictionary&, const Query<Word>& query) { return reference->Moves(query); },
          [=](const Dictionary&, uint64_t seed) {
            return SweepFromOneStart(*reference, starts, goals, seed);
          }};
}

// It goes on for as long as it stands at its start.
uint32_t EndOfWalk(const WordReference& reference, uint32_t start, Random& random) {
  uint32_t word = start;
  for (size_t moves = 0; moves < kWalkMoves || word == start; ++moves)
    word = random.Pick(reference.Neighbours(word));
  return word;
}

// No two walks have the same start.
QuerySource<Word> WalkSource(const Reference& reference, const Words& starts) {
  return {[=](const Dictionary& dictionary, uint64_t seed, size_t count) {
            std::vector<uint32_t> unused = *starts;
            std::vector<Query<Word>> queries;
            for (Random random(~seed); queries.size() < count && !unused.empty();) {
              std::swap(unused[random.Below(unused.size())], unused.back());
              const uint32_t goal = EndOfWalk(*reference, unused.back(), random);
              queries.push_back({dictionary.words()[unused.back()], dictionary.words()[goal]});
              unused.pop_back();
            }
            return queries;
          },
          [=](const Dictionary&, const Query<Word>& query) { return reference->Moves(query); }};
}

}  // namespace

uint64_t WordBudget(size_t words) {
  // Beyond that, the buckets alone would take gigabytes.
  constexpr size_t kMostForAll = 3'000'000;
  return words > kMostForAll ? 200 * words : std::max<uint64_t>(300'000'000, 4'000 * words);
}

Workload<Word> WordWorkload(Reference reference, Pairs pairs, size_t count) {
  const std::vector<std::string>& words = reference->dictionary().words();
  const Words core = std::make_shared<std::vector<uint32_t>>(reference->Component());
  const Words goals = pairs == Pairs::kApart
                          ? std::make_shared<std::vector<uint32_t>>(reference->Component(1))
                          : core;
  if (core->size() < 2) throw std::invalid_argument("no two words are one move apart");
  if ((pairs == Pairs::kUnreachable || pairs == Pairs::kApart) && core->size() == words.size()) {
    throw std::invalid_argument("every word can be reached from every other");
  }

  Random random(kSeed);
  const auto goal_for = [&](uint32_t start) -> uint32_t {
    if (pairs == Pairs::kNear) return random.Pick(reference->WordsAt(start, kNearMoves));
    if (pairs == Pairs::kApart) return random.Pick(*goals);
    if (pairs == Pairs::kWalk) return EndOfWalk(*reference, start, random);
    while (true) {
      const uint32_t goal = random.Below(words.size());
      const bool connected = std::binary_search(core->begin(), core->end(), goal);
      if (goal != start && connected == (pairs == Pairs::kFar)) return goal;
    }
  };
  std::vector<Query<Word>> queries;
  while (queries.size() < count) {
    const uint32_t start = random.Pick(*core);
    queries.push_back({words[start], words[goal_for(start)]});
  }
  Workload<Word> workload = Checked(reference, std::move(queries));
  if (pairs == Pairs::kFar || pairs == Pairs::kApart) {
    workload.fresh = PairSource(reference, core, goals);
  }
  if (pairs == Pairs::kWalk) workload.fresh = WalkSource(reference, core);
  return workload;
}

Workload<Word> WordWorkload(Dictionary dictionary, Pairs pairs, size_t count) {
  return WordWorkload(std::make_shared<WordReference>(std::move(dictionary)), pairs, count);
}

Workload<Word> WordWorkload(Dictionary dictionary, std::vector<Query<Word>> queries) {
  const Reference reference = std::make_shared<WordReference>(std::move(dictionary));
  Workload<Word> workload = Checked(reference, std::move(queries));
  workload.fresh.sweep = [reference, all = workload.queries](const Dictionary&, uint64_t seed) {
    constexpr size_t kSample = 8;
    Random random(seed);
    std::vector<CountedQuery<Word>> sample(std::min(kSample, all.size()));
    for (size_t i = 0; i < sample.size(); ++i) {
      const Query<Word>& query = all.size() <= kSample ? all[i] : random.Pick(all);
      sample[i] = {query, reference->Count(query)};
    }
    return sample;
  };
  return workload;
}

}  // namespace hops::datasets
