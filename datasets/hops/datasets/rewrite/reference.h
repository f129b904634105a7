// Internal. Answers for rewrite puzzles, from a search and a parser that share only a hash
// set's wrapper with the strategies.
#pragma once

#include <cstddef>
#include <cstdint>

#include "hops/datasets/dataset.h"
#include "hops/rewrite.h"

namespace hops::datasets {

// What the reference may hold. Every 64 bytes of a long string count as another state.
inline constexpr size_t kMaxReferenceStates = 10'000'000;

// The moves of a shortest route, or nothing if there is none within `max_moves`. Throws
// std::runtime_error if deciding that takes more than `max_states` states.
Answer ReferenceAnswer(const Rules& rules, const Query<Rewrite>& query, uint32_t max_moves,
                       size_t max_states = kMaxReferenceStates);

}  // namespace hops::datasets
