// Internal. What this process's descendants use, as /proc shows it.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace hops::check {

// It finds all of them if this process is a subreaper.
class Descendants {
 public:
  // Reads /proc. The other members tell of that moment.
  void Look();

  // Those that this process can wait for.
  std::vector<pid_t> Children() const;
  // With the time of those that have ended.
  double CpuSeconds() const;
  // Whether some thread runs, or waits for a processor.
  bool Runnable() const;
  // Whether they have more than `bytes` resident. A page that they share counts once.
  bool HoldMoreThan(uint64_t bytes) const;

 private:
  struct Process {
    pid_t pid;
    pid_t parent;
    uint64_t ticks;
    uint64_t pages;
  };

  std::vector<Process> processes_;
  std::set<std::string> older_;  // Processes that began before this one need no second look.
};

}  // namespace hops::check
