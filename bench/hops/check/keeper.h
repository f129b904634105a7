// Internal. The keeper is the process that starts a user's code, holds it to its limits and clears
// up after it. It is apart from hops so that it goes on while hops is suspended, and after hops is
// killed. As a subreaper, it also inherits the processes that the code detaches.
#pragma once

#include <cstdint>
#include <filesystem>

#include "hops/support/child.h"

namespace hops::check {

// What a child and its descendants may use together, until the next Event.
struct Allowance {
  double seconds = 0;   // Of CPU time.
  uint64_t memory = 0;  // Resident bytes. With 0, neither memory nor files are limited.
  // Whether it gets SIGABRT at a limit, on which a sanitizer prints where it was.
  bool abort_at_limit = false;

  // For the wall time in which none of them can run. Time spent waiting for a processor is free.
  double SleepSeconds() const { return 3 * seconds + 1; }
};

inline constexpr uint64_t kMostFileBytes = 64 << 20;

struct Order {
  // kRun and kServe end any earlier child, and start the command in the message's other bytes, in
  // which each word ends in a NUL.
  enum Kind {
    kRun,    // Waits for its end.
    kServe,  // Waits for a line.
    kWake,   // Sends a byte to the child that serves, and waits for a line.
  };

  Kind kind;
  Allowance allowance;
};

// The answer to an Order. After any but kSaid, the child and its descendants are gone.
struct Event {
  enum Kind { kSaid, kExited, kSignalled, kOutOfTime, kAsleep, kOutOfMemory };

  bool Late() const { return kind == kOutOfTime || kind == kAsleep; }
  bool Succeeded() const { return kind == kSaid || (kind == kExited && code == 0); }

  Kind kind;
  int code = 0;          // The exit status or the signal.
  char line[1024] = {};  // The first that it wrote to descriptor 3 since the Order.
};

// Makes a forked process the keeper of `folder`. It obeys the Orders that arrive on `socket` until
// that is closed, then kills all its descendants and removes the folder.
[[noreturn]] void Keep(const std::filesystem::path& folder, int socket);

}  // namespace hops::check
