// Internal. The exact diameter from a few sweeps, by bounding every word's eccentricity (Takes and
// Kosters, "Determining the Diameter of Small World Networks", CIKM 2011). The few pairs that
// the bounds leave are searched one by one.
#pragma once

#include <cstdint>
#include <vector>

#include "hops/word/tuned/graph.h"

namespace hops::word {

// The words of a shortest route that no other is longer than.
std::vector<uint32_t> HardestRoute(const Graph& graph, Meter& meter);

}  // namespace hops::word
