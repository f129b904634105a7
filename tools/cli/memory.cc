#include "cli/memory.h"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"

namespace hops::cli {
namespace {

constexpr uint64_t kMiB = uint64_t{1} << 20;
// Stacks count against the limit in full, though little of them is ever touched.
constexpr uint64_t kStackBytes = kMiB;
// Code and libraries are resident, but no part of what the kernel limits.
constexpr uint64_t kCodeBytes = 4 * kMiB;
// What it takes to start and to report.
constexpr uint64_t kLeastDataBytes = 3 * kMiB;

#ifdef HOPS_SANITIZED
constexpr bool kEnforced = false;
#else
constexpr bool kEnforced = true;
#endif

// The lowest limit in the files called `name` of a cgroup and its ancestors. A container may have
// its own group mounted as the root, and then the folders below that are missing.
uint64_t LowestLimit(const std::string& mount, std::filesystem::path group, const char* name) {
  uint64_t lowest = UINT64_MAX;
  for (;; group = group.parent_path()) {
    uint64_t limit = 0;
    if (std::ifstream(mount + (group / name).string()) >> limit) lowest = std::min(lowest, limit);
    if (!group.has_relative_path()) return lowest;
  }
}

uint64_t CgroupMemory() {
  uint64_t lowest = UINT64_MAX;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    // ID:CONTROLLERS:PATH, where version 2 of cgroups names no controllers.
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() < 3) continue;
    if (fields[1].empty()) {
      lowest = std::min(lowest, LowestLimit("/sys/fs/cgroup", fields[2], "memory.max"));
    } else if (fields[1].find("memory") != std::string::npos) {
      lowest = std::min(lowest,
                        LowestLimit("/sys/fs/cgroup/memory", fields[2], "memory.limit_in_bytes"));
    }
  }
  return lowest;
}

}  // namespace

uint64_t DefaultMemory() {
  const uint64_t machine =
      static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<uint64_t>(sysconf(_SC_PAGESIZE));
  return std::min(4096 * kMiB, std::min(machine, CgroupMemory()) / 2);
}

void ShrinkThreadStacks() {
#ifdef __GLIBC__
  pthread_attr_t attributes;
  if (!kEnforced || pthread_attr_init(&attributes) != 0) return;
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
#endif
}

uint64_t LimitMemory(uint64_t bytes) {
  rlimit limit = {};
  if (!kEnforced || getrlimit(RLIMIT_DATA, &limit) != 0) return bytes;
  const uint64_t data = std::max(bytes, kCodeBytes + kLeastDataBytes) - kCodeBytes;
  if (limit.rlim_cur <= data) return limit.rlim_cur;
  limit.rlim_cur = data;
  setrlimit(RLIMIT_DATA, &limit);
  return bytes;
}

unsigned AffordableThreads(unsigned threads, uint64_t bytes) {
  return static_cast<unsigned>(std::clamp<uint64_t>(bytes / (16 * kStackBytes), 1, threads));
}

}  // namespace hops::cli
