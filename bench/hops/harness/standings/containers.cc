#include "hops/harness/standings/containers.h"

#include <algorithm>

namespace hops::harness {
namespace {

// One table with two hashes may differ this much in memory by the allocator's rounding alone.
constexpr double kSameMemory = 1.01;

// Whether no other is proved faster in no more memory. One that was stopped might be, if its bound
// allows, and then this is not known.
bool IsUnbeaten(const Record& record, const Field& field, size_t number) {
  if (!field.estimates.contains(number) || field.order.size() < 2) return false;
  const auto own = std::ranges::find(
      record.entrants, number, [](const EntrantRecord& each) { return each.entrant->number; });
  return std::ranges::none_of(record.entrants, [&](const EntrantRecord& other) {
    if (other.retired())
      return other.failure.empty() && LowerBound(other) < field.Time(number).high;
    return field.SpeedUp(other.entrant->number, number).low > 1 &&
           static_cast<double>(other.peak_bytes) <=
               kSameMemory * static_cast<double>(own->peak_bytes);
  });
}

}  // namespace

void AddContainerCounters(Standing& standing) {
  for (const char* name :
       {"table_speedup", "hash_speedup", "visited_speedup", "dictionary_speedup"})
    standing.Put(name, {});
  standing.counters["unbeaten"] = standing.counters["partial"] = 0;
}

void CompareContainers(const Record& pooled, const Field& whole, const Field& field, size_t number,
                       Standing& standing) {
  const Group& group = field.group;
  const Container& own = group.entrants[number].container;
  const Container& baseline = group.entrants[group.baseline].container;
  AddContainerCounters(standing);
  standing.counters["unbeaten"] = IsUnbeaten(pooled, whole, number);
  standing.counters["partial"] = whole.IsPartial(number);
  const auto over = [&](const Container& other) {
    return other == own ? Interval() : field.SpeedUp(number, field.Find(other));
  };
  if (own.hash != Container::kDefaultHash) {
    standing.Put("hash_speedup", over({own.name, Container::kDefaultHash, own.visited_only}));
    if (!own.visited_only) standing.Put("table_speedup", over({baseline.name, own.hash}));
  }
  if (const auto visited = field.Find({own.name, own.hash, true}); visited && !own.visited_only) {
    standing.Put("visited_speedup", field.SpeedUp(*visited, field.Find({Container::kStandard})));
    standing.Put("dictionary_speedup", field.SpeedUp(number, visited));
  }
}

}  // namespace hops::harness
