#include "peers/interpreter.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <utility>

namespace hops::peers {

Interpreter::Interpreter(const std::vector<std::string>& command, std::string prompt)
    : prompt_(std::move(prompt)) {
  std::vector<char*> arguments(command.size() + 1);
  for (size_t i = 0; i < command.size(); ++i) arguments[i] = const_cast<char*>(command[i].c_str());
  child_ = StartChild(arguments.data(), [](int socket) {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(socket, stream);
  });
}

Interpreter::~Interpreter() {
  kill(child_.pid, SIGKILL);
  while (waitpid(child_.pid, nullptr, 0) < 0 && errno == EINTR) continue;
  close(child_.socket);
}

void Interpreter::Tell(std::string line) {
  line += '\n';
  ++prompts_due_;
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t sent = send(child_.socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return;  // The next Ask finds it dead.
    if (sent > 0) rest.remove_prefix(static_cast<size_t>(sent));
  }
}

std::string Interpreter::Ask(std::string line, Meter& meter) {
  uint64_t charged = Nanoseconds();
  Tell(std::move(line));
  std::string said;
  for (;;) {
    pollfd ready = {child_.socket, POLLIN, 0};
    if (poll(&ready, 1, 1) > 0) {
      char chunk[4096];
      const ssize_t got = read(child_.socket, chunk, sizeof chunk);
      if (got <= 0) throw Stopped(Verdict::kOverBudget);
      said.append(chunk, static_cast<size_t>(got));
    }
    const uint64_t before = std::exchange(charged, std::max(charged, Nanoseconds()));
    meter.Spend(charged - before);
    for (size_t end = 0; (end = said.find(prompt_)) != std::string::npos;) {
      if (--prompts_due_ == 0) return said.substr(0, end);
      said.erase(0, end + prompt_.size());
    }
  }
}

uint64_t Interpreter::Nanoseconds() const {
  clockid_t clock = 0;
  timespec time = {};
  if (clock_getcpuclockid(child_.pid, &clock) == 0) clock_gettime(clock, &time);
  return static_cast<uint64_t>(time.tv_sec) * 1'000'000'000 + static_cast<uint64_t>(time.tv_nsec);
}

}  // namespace hops::peers
