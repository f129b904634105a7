// Internal. Whole-graph work on a dictionary. Each is timed from the words to the answer, the
// building of the graph included.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "hops/harness/job.h"
#include "hops/word.h"

namespace hops::harness {

// As WordGraph::Distances and WordGraph::HardestLadder.
using FindDistances = std::function<std::vector<uint64_t>(const Dictionary&, Meter&)>;
using FindHardestLadder = std::function<Path<Word>(const Dictionary&, Meter&)>;

// The benchmarks distances_WHO and diameter_WHO.
Extra<Word> DistancesExtra(const std::string& who, bool scales, FindDistances find);
Extra<Word> DiameterExtra(const std::string& who, FindHardestLadder find);

}  // namespace hops::harness
