// Internal. Runs a function on a stack of its own, so that it can be paused and resumed. A thread
// would do too, but a second thread makes malloc take locks, which slows whoever allocates most.
#pragma once

#include <ucontext.h>

#include <cstddef>
#include <exception>
#include <functional>
#include <memory>

namespace hops::harness {

class Fiber {
 public:
  explicit Fiber(std::function<void()> work);
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;

  // Runs the work until it pauses or ends, and passes on what it throws. It must not have ended.
  void Resume();
  // Called by the work.
  void Pause();
  bool ended() const { return ended_; }

 private:
  static void Start();

  std::function<void()> work_;
  std::unique_ptr<char[]> stack_;
  ucontext_t inside_ = {};
  ucontext_t outside_ = {};
  const void* outside_stack_ = nullptr;  // AddressSanitizer has to be told of each switch.
  size_t outside_bytes_ = 0;
  bool ended_ = false;
  std::exception_ptr thrown_;
};

}  // namespace hops::harness
