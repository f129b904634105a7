// Internal. What a race of containers means beyond any race: what the table, the hash and each use
// of a container are worth, and which rows nothing beats on both time and memory.
#pragma once

#include <cstddef>

#include "hops/harness/standings/field.h"
#include "hops/harness/standings/standings.h"

namespace hops::harness {

// Each at zero. docs/sets.md explains them.
void AddContainerCounters(Standing& standing);

// The speed-ups come from `field`, which is one repetition's, and the rest from `whole`, which is
// that of `pooled`.
void CompareContainers(const Record& pooled, const Field& whole, const Field& field, size_t number,
                       Standing& standing);

}  // namespace hops::harness
