// Internal. Runs a user's code under limits, and leaves nothing of it behind. It is no sandbox.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "hops/check/keeper.h"

namespace hops::check {

using Command = std::vector<std::string>;

// A temporary folder, in which one child runs at a time. The child's standard output and error go
// to the files "output" and "errors" there. The folder, the child and whatever that has started are
// gone as soon as this object or this process is, however that comes about.
class Workspace {
 public:
  // Once `cancel` is set, waiting for a child throws Stopped.
  explicit Workspace(const std::atomic<bool>* cancel);
  ~Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  const std::filesystem::path& path() const { return path_; }
  void Write(const std::string& name, std::string_view bytes) const;
  std::string Read(const std::string& name) const;

  // Runs a child to its end, with the file "input" as its standard input.
  Event Run(const Command& command, const Allowance& allowance) const {
    return Send({Order::kRun, allowance}, command);
  }
  // Starts a child, and waits for its first line on descriptor 3.
  Event Serve(const Command& command, const Allowance& allowance) const {
    return Send({Order::kServe, allowance}, command);
  }
  // Sends that child a byte on descriptor 3, and waits for its next line.
  Event Wake(const Allowance& allowance) const { return Send({Order::kWake, allowance}, {}); }

 private:
  Event Send(const Order& order, const Command& command) const;

  const std::atomic<bool>* cancel_;
  std::filesystem::path path_;
  int socket_ = -1;
  pid_t keeper_ = -1;
};

}  // namespace hops::check
