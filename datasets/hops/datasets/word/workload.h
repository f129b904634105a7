// Internal. Chooses a dictionary's queries and finds their right answers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "hops/datasets/dataset.h"
#include "hops/datasets/word/reference.h"
#include "hops/word.h"

namespace hops::datasets {

// For a real word list: enough work for `plain` to finish on some tens of thousands of words.
inline constexpr size_t kRealListQueries = 64;
inline constexpr uint64_t kRealListBudget = 5'000'000'000;

// Enough to prepare every index but that of `labels`, which it allows up to some 30,000 words, and
// to search the whole dictionary from one end.
uint64_t WordBudget(size_t words);

// Starts are random words of the largest component. The last three give a race fresh queries.
enum class Pairs {
  kNear,         // The goal is three moves away.
  kUnreachable,  // The goal is a random word outside that component.
  kFar,          // The goal is another random word of it.
  kApart,        // The goal is a random word of the second largest component.
  kWalk,         // The goal is where a short random walk ends.
};

// Seeded. Throws std::invalid_argument if the dictionary has no such pair.
Workload<Word> WordWorkload(std::shared_ptr<const WordReference> reference, Pairs pairs,
                            size_t count);
Workload<Word> WordWorkload(Dictionary dictionary, Pairs pairs, size_t count);

Workload<Word> WordWorkload(Dictionary dictionary, std::vector<Query<Word>> queries);

}  // namespace hops::datasets
