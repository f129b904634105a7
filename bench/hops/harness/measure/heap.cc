#include "hops/harness/measure/heap.h"

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <memory>
#include <new>
#include <vector>

#include "hops/support/array.h"

namespace hops::harness {
namespace {

std::atomic<bool> watching = false;
// The watching thread counts by itself, which spares it an atomic addition.
thread_local bool watcher = false;
Footprint::Tally* watcher_tally = nullptr;
std::atomic<int64_t> watcher_bytes = 0;
std::atomic<int64_t> others_bytes = 0;
std::atomic<int64_t> peak_bytes = 0;

thread_local uint64_t allocations = 0;

// The heap grows in steps of this size. Up to `advised_end`, it has been asked to use huge pages.
constexpr int kHeapStep = 64 << 20;
std::atomic<char*> advised_end = nullptr;

// Small blocks get huge pages too. Otherwise a table of nodes would pay for far more misses of the
// address cache than a flat one, on systems that give huge pages only on request.
void AdviseHeap() {
  char* const end = static_cast<char*>(sbrk(0));
  char* const begin = advised_end.exchange(end);
  if (begin != nullptr && begin < end) internal::AdviseHugePages(begin, end - begin);
}

int64_t HeldBytes() {
  return watcher_bytes.load(std::memory_order_relaxed) +
         others_bytes.load(std::memory_order_relaxed);
}

void Count(void* block, int64_t sign) {
  const int64_t bytes = sign * static_cast<int64_t>(malloc_usable_size(block) + sizeof(size_t));
  if (watcher) {
    if (watcher_tally != nullptr) watcher_tally->Count(block, bytes);
    watcher_bytes.store(watcher_bytes.load(std::memory_order_relaxed) + bytes,
                        std::memory_order_relaxed);
  } else {
    others_bytes += bytes;
  }
  if (const int64_t now = HeldBytes(); now > peak_bytes.load(std::memory_order_relaxed)) {
    peak_bytes.store(now, std::memory_order_relaxed);
  }
}

void* Noted(void* block, size_t bytes) {
  if (block == nullptr) return block;
  ++allocations;
  const uintptr_t beyond = reinterpret_cast<uintptr_t>(block) -
                           reinterpret_cast<uintptr_t>(advised_end.load(std::memory_order_relaxed));
  if (beyond < 4 * size_t{kHeapStep}) [[unlikely]]
    AdviseHeap();
  if (bytes >= internal::kHugePageBytes) [[unlikely]]
    internal::AdviseHugePages(block, bytes);
  if (watching.load(std::memory_order_relaxed)) [[unlikely]]
    Count(block, 1);
  return block;
}

void* Allocate(size_t bytes) noexcept {
  return Noted(std::malloc(std::max<size_t>(bytes, 1)), bytes);
}

void* Allocate(size_t bytes, std::align_val_t alignment) noexcept {
  return Noted(memalign(static_cast<size_t>(alignment), std::max<size_t>(bytes, 1)), bytes);
}

void* OrThrow(void* block) {
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void Release(void* block) noexcept {
  if (watching.load(std::memory_order_relaxed) && block != nullptr) [[unlikely]] {
    Count(block, -1);
  }
  std::free(block);
}

}  // namespace

HeapWatch::HeapWatch(Footprint::Tally* tally) {
  watcher_tally = tally;
  watcher_bytes = others_bytes = peak_bytes = 0;
  watching = watcher = true;
}

HeapWatch::~HeapWatch() { watching = watcher = false; }

int64_t HeapWatch::held() const { return HeldBytes(); }
int64_t HeapWatch::peak() const { return peak_bytes; }

uint64_t Allocations() { return allocations; }

void ConfigureHeap() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);  // The most that it takes.
  mallopt(M_TRIM_THRESHOLD, -1);        // Only SettleHeap shrinks it.
  mallopt(M_TOP_PAD, kHeapStep);
  SettleHeap();
#endif
}

void MergeFreedBlocks() {
  void* volatile block = std::malloc(4096);
  std::free(block);
}

void WarmHeap(int64_t bytes) {
  constexpr size_t kBlockBytes = 1 << 20;
  constexpr size_t kPageBytes = 4096;
  std::vector<std::unique_ptr<char[]>> blocks(bytes / kBlockBytes + 1);
  for (auto& block : blocks) {
    block = std::make_unique_for_overwrite<char[]>(kBlockBytes);
    volatile char* const memory = block.get();
    for (size_t at = 0; at < kBlockBytes; at += kPageBytes) memory[at] = 0;
  }
}

void SettleHeap() {
#ifdef __GLIBC__
  malloc_trim(0);
  AdviseHeap();
#endif
}

}  // namespace hops::harness

// Every form, since a sanitizer would otherwise supply some and not pair them with ours.
using hops::harness::Allocate;
using hops::harness::OrThrow;
using hops::harness::Release;
using std::align_val_t;
using std::nothrow_t;

void* operator new(size_t n) { return OrThrow(Allocate(n)); }
void* operator new[](size_t n) { return OrThrow(Allocate(n)); }
void* operator new(size_t n, align_val_t a) { return OrThrow(Allocate(n, a)); }
void* operator new[](size_t n, align_val_t a) { return OrThrow(Allocate(n, a)); }
void* operator new(size_t n, const nothrow_t&) noexcept { return Allocate(n); }
void* operator new[](size_t n, const nothrow_t&) noexcept { return Allocate(n); }
void* operator new(size_t n, align_val_t a, const nothrow_t&) noexcept { return Allocate(n, a); }
void* operator new[](size_t n, align_val_t a, const nothrow_t&) noexcept { return Allocate(n, a); }

void operator delete(void* block) noexcept { Release(block); }
void operator delete[](void* block) noexcept { Release(block); }
void operator delete(void* block, size_t) noexcept { Release(block); }
void operator delete[](void* block, size_t) noexcept { Release(block); }
void operator delete(void* block, align_val_t) noexcept { Release(block); }
void operator delete[](void* block, align_val_t) noexcept { Release(block); }
void operator delete(void* block, size_t, align_val_t) noexcept { Release(block); }
void operator delete[](void* block, size_t, align_val_t) noexcept { Release(block); }
