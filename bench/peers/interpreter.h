// A child process that answers each line of input and then shows a prompt.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hops/meter.h"
#include "hops/support/child.h"

namespace hops::peers {

class Interpreter {
 public:
  // Starts `command` without waiting for it. It is killed with this
  // object, or when the thread that started it ends.
  Interpreter(const std::vector<std::string>& command, std::string prompt);
  ~Interpreter();
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;

  // Sends a line whose answer does not matter.
  void Tell(std::string line);

  // What it prints in answer to `line`. Each nanosecond that it computes is a unit of work. Throws
  // Stopped at a limit, or if it dies, as it does without memory; it is then of no more use.
  std::string Ask(std::string line, Meter& meter);

 private:
  uint64_t Nanoseconds() const;

  std::string prompt_;
  size_t prompts_due_ = 1;
  Child child_;
};

}  // namespace hops::peers
