#include "hops/harness/show/interrupt.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>

namespace hops::harness {
namespace {

constexpr std::array kSignals = {SIGINT, SIGTERM};

struct Output {
  std::string path;
  std::string ending;
};

std::array<Output, 2> outputs;  // Standard output, and the file.

sigset_t Signals() {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : kSignals) sigaddset(&set, signal);
  return set;
}

void EndOutputs(int signal) {
  for (const Output& output : outputs) {
    if (output.ending.empty()) continue;
    const int file =
        output.path.empty() ? STDOUT_FILENO : open(output.path.c_str(), O_WRONLY | O_APPEND);
    [[maybe_unused]] const ssize_t ignored =
        write(file, output.ending.data(), output.ending.size());
  }
  // Ending by the signal itself tells a shell to stop its script too.
  std::signal(signal, SIG_DFL);
  sigset_t caught;
  sigemptyset(&caught);
  sigaddset(&caught, signal);
  pthread_sigmask(SIG_UNBLOCK, &caught, nullptr);
  std::raise(signal);
}

}  // namespace

void EndOnInterrupt(const std::string& path, const std::string& ending) {
  const Uninterrupted uninterrupted;
  outputs[path.empty() ? 0 : 1] = {path, ending};
  struct sigaction action = {};
  action.sa_handler = EndOutputs;
  action.sa_mask = Signals();
  for (const int signal : kSignals) {
    struct sigaction before = {};
    sigaction(signal, nullptr, &before);
    if (before.sa_handler == SIG_DFL) sigaction(signal, &action, nullptr);
  }
}

Uninterrupted::Uninterrupted() {
  const sigset_t signals = Signals();
  pthread_sigmask(SIG_BLOCK, &signals, &before_);
}

Uninterrupted::~Uninterrupted() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

}  // namespace hops::harness
