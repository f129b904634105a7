#include "hops/harness/measure/fiber.h"

#include <utility>

// These are null unless the program is built with AddressSanitizer.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** saved, const void* stack, size_t bytes);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* saved, const void** stack, size_t* bytes);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace hops::harness {
namespace {

constexpr size_t kStackBytes = 8 << 20;  // As much as the main thread usually has.

Fiber* resumed = nullptr;  // makecontext passes no pointer.

void Leave(void** saved, const void* stack, size_t bytes) {
  if (__sanitizer_start_switch_fiber != nullptr)
    __sanitizer_start_switch_fiber(saved, stack, bytes);
}

void Arrive(void* saved, const void** stack, size_t* bytes) {
  if (__sanitizer_finish_switch_fiber != nullptr)
    __sanitizer_finish_switch_fiber(saved, stack, bytes);
}

}  // namespace

Fiber::Fiber(std::function<void()> work)
    : work_(std::move(work)), stack_(std::make_unique_for_overwrite<char[]>(kStackBytes)) {
  getcontext(&inside_);
  inside_.uc_stack = {.ss_sp = stack_.get(), .ss_flags = 0, .ss_size = kStackBytes};
  inside_.uc_link = &outside_;
  makecontext(&inside_, Start, 0);
}

void Fiber::Start() {
  Fiber& fiber = *resumed;
  Arrive(nullptr, &fiber.outside_stack_, &fiber.outside_bytes_);
  try {
    fiber.work_();
  } catch (...) {
    fiber.thrown_ = std::current_exception();
  }
  fiber.ended_ = true;
  Leave(nullptr, fiber.outside_stack_, fiber.outside_bytes_);
}

void Fiber::Resume() {
  resumed = this;
  void* saved = nullptr;
  Leave(&saved, stack_.get(), kStackBytes);
  swapcontext(&outside_, &inside_);
  Arrive(saved, nullptr, nullptr);
  if (thrown_) std::rethrow_exception(thrown_);
}

void Fiber::Pause() {
  void* saved = nullptr;
  Leave(&saved, outside_stack_, outside_bytes_);
  swapcontext(&inside_, &outside_);
  Arrive(saved, &outside_stack_, &outside_bytes_);
}

}  // namespace hops::harness
