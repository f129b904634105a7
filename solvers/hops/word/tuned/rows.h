// Internal. A graph's arcs in compressed sparse rows.
#pragma once

#include <cstdint>
#include <span>

#include "hops/support/array.h"

namespace hops::word {

struct Rows {
  // This many targets, all of them nodes, may be read past the end of any row.
  static constexpr uint32_t kPadding = 32;

  std::span<const uint32_t> Neighbours(uint32_t node) const {
    return {targets.data() + offsets[node], targets.data() + offsets[node + 1]};
  }
  uint32_t nodes() const { return static_cast<uint32_t>(offsets.size() - 1); }

  internal::Array<uint32_t> offsets;
  internal::Array<uint32_t> targets;
  uint32_t max_degree = 0;  // No row is longer.
};

}  // namespace hops::word
