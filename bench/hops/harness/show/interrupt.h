// Internal. Ends the output properly on Ctrl-C, so that the finished rows are valid JSON.
#pragma once

#include <csignal>
#include <string>

namespace hops::harness {

// From now on SIGINT and SIGTERM append `ending` to the file at `path`, or to standard output if
// that is empty, before they end the process as usual. An empty ending takes that back.
void EndOnInterrupt(const std::string& path, const std::string& ending);

// Holds those signals back while it lives, so that they never cut a row in two.
class Uninterrupted {
 public:
  Uninterrupted();
  ~Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;

 private:
  sigset_t before_ = {};
};

}  // namespace hops::harness
