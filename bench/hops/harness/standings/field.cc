#include "hops/harness/standings/field.h"

#include <algorithm>

namespace hops::harness {

Field::Field(const Group& raced, const Record& record) : group(raced) {
  for (const EntrantRecord& entrant : record.entrants) {
    if (entrant.retired()) continue;
    estimates.try_emplace(entrant.entrant->number, record, entrant);
    order.push_back(entrant.entrant->number);
  }
  std::ranges::sort(order, {}, [&](size_t number) { return Time(number).value; });
}

Interval Field::SpeedUp(size_t number, std::optional<size_t> over) const {
  if (!over || !estimates.contains(number) || !estimates.contains(*over)) return {};
  return estimates.at(number).query.Under(estimates.at(*over).query);
}

std::optional<size_t> Field::Find(const Container& container) const {
  const auto found = std::ranges::find(group.entrants, container, &Entrant::container);
  return found == group.entrants.end() ? std::nullopt : std::optional(found->number);
}

bool Field::IsPartial(size_t number) const {
  const Container& own = group.entrants[number].container;
  const double share = own.visited_only ? SpeedUp(number, Find({own.name, own.hash})).value : 0;
  return 0 < share && share < 1;
}

double Field::Rank(size_t number) const {
  if (!estimates.contains(number)) return 0;
  const auto faster = [&](size_t other) {
    return SpeedUp(other, number).low > 1 && !IsPartial(other);
  };
  return static_cast<double>(1 + std::ranges::count_if(order, faster));
}

std::optional<size_t> Field::Parent(size_t number) const {
  const auto found =
      std::ranges::find(group.entrants, group.entrants[number].parent, &Entrant::name);
  return found == group.entrants.end() ? std::nullopt : std::optional(found->number);
}

std::optional<size_t> Field::Rival(size_t number) const {
  const std::string& container = group.entrants[number].container.name;
  for (const size_t other : order) {
    if (group.of_containers() && group.entrants[other].container.name == container) continue;
    std::optional<size_t> ancestor = other;
    // The count of steps ends a circle of parents.
    for (size_t step = 0; step < group.entrants.size() && ancestor && ancestor != number; ++step)
      ancestor = Parent(*ancestor);
    if (ancestor != number) return other;
  }
  return std::nullopt;
}

}  // namespace hops::harness
