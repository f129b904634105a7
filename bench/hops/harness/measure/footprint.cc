#include "hops/harness/measure/footprint.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace hops::harness {
namespace {

constexpr uintptr_t kChunkBytes = 16 << 10;
constexpr uintptr_t kLineBytes = 64;
constexpr int64_t kLeastBytes = kChunkBytes / 8;  // A chunk that holds less is not worth fetching.
constexpr int kMostCacheBytes = 32 << 20;         // A larger one is shared by very many cores.
constexpr size_t kMostCaches = 8;  // Of a larger index, too little stays cached to matter.
constexpr uintptr_t kTries = 4;
constexpr double kBytesASecond = 5e9;

size_t CacheBytes() {
  int bytes = 0;
  for (const auto& cache : benchmark::CPUInfo::Get().caches) bytes = std::max(bytes, cache.size);
  return static_cast<size_t>(std::min(bytes, kMostCacheBytes));
}

}  // namespace

void Footprint::Tally::Count(const void* block, int64_t bytes) {
  const auto begin = reinterpret_cast<uintptr_t>(block);
  const uintptr_t end = begin + std::abs(bytes);
  for (uintptr_t chunk = begin / kChunkBytes; chunk * kChunkBytes < end; ++chunk) {
    Slot& slot = slots_[chunk % slots_.size()];
    if (slot.chunk != chunk) slot = {chunk};
    const auto share = static_cast<int64_t>(std::min(end, (chunk + 1) * kChunkBytes) -
                                            std::max(begin, chunk * kChunkBytes));
    slot.bytes = std::max<int64_t>(0, slot.bytes + (bytes < 0 ? -share : share));
  }
}

Footprint::Footprint(const Tally& tally) {
  std::vector<uintptr_t> all;
  for (const auto& [chunk, bytes] : tally.slots_) {
    if (bytes >= kLeastBytes) all.push_back(chunk);
  }
  const size_t fitting = CacheBytes() / kChunkBytes;
  whole_ = all.size() <= fitting;
  if (all.size() <= kMostCaches * fitting) chunks_.resize(std::min(all.size(), fitting));
  for (size_t i = 0; i < chunks_.size(); ++i) chunks_[i] = all[i * all.size() / chunks_.size()];
}

// A prefetch never faults, so it does not matter what else a chunk holds. A busy processor drops
// some, though, and a cache holds on better to what it has seen twice.
void Footprint::Fetch() const {
  for (int pass = 0; pass < 2; ++pass) {
    for (const uintptr_t chunk : chunks_) {
      for (uintptr_t at = 0; at < kTries * kChunkBytes; at += kLineBytes) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        __builtin_prefetch(reinterpret_cast<const void*>(chunk * kChunkBytes + at % kChunkBytes));
        asm volatile("");  // GCC drops a loop that only prefetches.
      }
    }
  }
}

double Footprint::seconds() const {
  return static_cast<double>(whole_ ? chunks_.size() * kChunkBytes : CacheBytes()) / kBytesASecond;
}

}  // namespace hops::harness
