// Internal. The entrants of a race that did not retire, and how they compare. They go by their
// numbers.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "hops/harness/plan/plan.h"
#include "hops/harness/standings/estimate.h"

namespace hops::harness {

struct Field {
  Field(const Group& raced, const Record& record);

  Interval Time(size_t number) const { return estimates.at(number).query.interval(); }
  // No figure unless both are in the field.
  Interval SpeedUp(size_t number, std::optional<size_t> over) const;
  // The entrant of the phase `sets` that is made so, if there is one.
  std::optional<size_t> Find(const Container& container) const;
  // Whether it only explains another row: it is a visited set that does better as the dictionary
  // too.
  bool IsPartial(size_t number) const;
  // One more than the entrants that are proved faster, so that a tie never passes through a third.
  // Partial ones do not count.
  double Rank(size_t number) const;
  std::optional<size_t> Parent(size_t number) const;
  // The quickest entrant that does not descend from this one, and has another container.
  std::optional<size_t> Rival(size_t number) const;

  const Group& group;
  std::map<size_t, Estimate> estimates;
  std::vector<size_t> order;  // Quickest first.
};

}  // namespace hops::harness
