// Internal. Races a dataset's containers. Unlike strategies, they all take the very same trials.
//
// A hash table is emptiest just after it has doubled, so at any one size some table is lucky. A
// generated dataset is therefore raced at several sizes, spread evenly over a doubling.
#pragma once

#include <cstddef>
#include <vector>

#include "hops/harness/measure/record.h"
#include "hops/harness/plan/plan.h"

namespace hops::harness {

// A record for each repetition. `first` is the dataset at its own size. Throws as Race does.
std::vector<Record> RaceContainers(const Group& group, const Fixture& first,
                                   const Options& options);

}  // namespace hops::harness
