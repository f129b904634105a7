#include "hops/harness/measure/indexes.h"

#include "hops/harness/measure/heap.h"
#include "hops/support/stopwatch.h"

namespace hops::harness {
namespace {

constexpr int64_t kKeptBytes = int64_t{3} << 30;

}  // namespace

const Built* Indexes::Find(size_t entrant) const {
  const auto found = held_.find(entrant);
  return found == held_.end() ? nullptr : &found->second;
}

const Built& Indexes::Build(const Fixture& fixture, size_t entrant, const Limits& limits) {
  held_.erase(entrant);
  Built built;
  Footprint::Tally tally;
  {
    const HeapWatch heap(&tally);
    const Stopwatch clock;
    Attempt([&] {
      std::shared_ptr<const AnyIndex> index = fixture.Prepare(entrant, limits, nullptr);
      const auto foreign = static_cast<int64_t>(index->ForeignBytes());
      const int64_t index_bytes = heap.held() + foreign;
      const auto searcher = index->NewSearcher();
      built = {std::move(index), index_bytes, heap.peak() + foreign, clock.Seconds()};
    });
    if (!built.index) built.seconds = clock.Seconds();
  }
  built.footprint = Footprint(tally);
  return held_[entrant] = built;
}

Built Indexes::Get(const Fixture& fixture, size_t entrant, const Limits& limits) {
  if (const Built* const held = Find(entrant)) return *held;
  for (const auto& [other, built] : held_) {
    if (entrants_[other].index_kind != entrants_[entrant].index_kind) continue;
    Built shared = built;
    if (built.index) shared.index = fixture.Prepare(entrant, limits, built.index.get());
    return held_[entrant] = shared;
  }
  MakeRoom();
  return Build(fixture, entrant, limits);
}

int64_t Indexes::Bytes() const {
  std::map<size_t, int64_t> bytes_by_kind;
  for (const auto& [entrant, built] : held_) {
    bytes_by_kind[entrants_[entrant].index_kind] = built.index_bytes;
  }
  int64_t bytes = 0;
  for (const auto& kind : bytes_by_kind) bytes += kind.second;
  return bytes;
}

void Indexes::MakeRoom() {
  if (Bytes() <= kKeptBytes) return;
  std::erase_if(held_, [](const auto& entry) { return entry.second.index.use_count() == 1; });
  SettleHeap();
}

}  // namespace hops::harness
