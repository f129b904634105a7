// --max-memory, enforced by the kernel: past it, an allocation throws std::bad_alloc.
#pragma once

#include <cstdint>

namespace hops::cli {

// 4 GiB, or half of what the machine or this process's cgroup has if that is less.
uint64_t DefaultMemory();

// Call it before any thread starts.
void ShrinkThreadStacks();

// Returns the limit in force, which is lower if the process was started with a lower one.
uint64_t LimitMemory(uint64_t bytes);

// How many of `threads` leave most of `bytes` to the search.
unsigned AffordableThreads(unsigned threads, uint64_t bytes);

}  // namespace hops::cli
