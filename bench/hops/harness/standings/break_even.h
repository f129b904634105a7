// Internal. When an index has earned back its preparation, and so what to take for how many
// queries.
//
// An entrant's total for n queries is prepare + n * query. It pays off from the least n at which
// that total is below the total of every entrant that is quicker to prepare. For n queries, the
// advice is the entrant that is slowest to prepare among those that have paid off by then.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace hops::harness {

struct Cost {
  double prepare;
  double query;
  double rank;  // Only a better rank proves that its queries are the faster.
};

struct BreakEven {
  double queries = 1;  // 0 if it does not pay off.
  // The last cost that it overtakes, or else one that it does not. None for the quickest to
  // prepare.
  std::optional<size_t> against = {};
  bool unproved = false;     // Whether only a tie keeps it from paying off.
  bool advised = false;      // From `queries` on.
  double advised_until = 0;  // 0 if there is no end.
};

// One for each cost, in the same order.
std::vector<BreakEven> BreakEvenPoints(const std::vector<Cost>& costs);

}  // namespace hops::harness
