// Internal. The reference's answer where every rule rewrites one letter, or every rule yields one.
// Such rules are a context-free grammar, and parsing reaches depths that no search does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "hops/rewrite.h"

namespace hops::datasets {

inline constexpr uint64_t kNoDerivation = UINT64_MAX;

// The moves of a shortest route, or kNoDerivation. Nothing if the rules are no grammar, or if it
// would take more than `max_steps`.
std::optional<uint64_t> ParsedMoves(const Rules& rules, const Query<Rewrite>& query,
                                    size_t max_steps);

}  // namespace hops::datasets
