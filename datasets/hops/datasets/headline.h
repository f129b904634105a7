// Internal. The tier `headline` is a few of the standard tier's datasets, raced only.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "hops/datasets/dataset.h"

namespace hops::datasets {

struct Headline {
  std::string_view name;
  double seconds;  // Roughly, for its race.
};

// In the order of `chosen`. A real list that is not installed is left out.
template <Puzzle P>
std::vector<Dataset<P>> Headlines(const std::vector<Dataset<P>>& standard,
                                  std::initializer_list<Headline> chosen) {
  std::vector<Dataset<P>> datasets;
  for (const auto& [name, seconds] : chosen) {
    const auto found = std::ranges::find(standard, name, &Dataset<P>::name);
    if (found == standard.end()) continue;
    datasets.push_back(*found);
    datasets.back().phases = {"race"};
    datasets.back().cost = seconds;
  }
  return datasets;
}

}  // namespace hops::datasets
