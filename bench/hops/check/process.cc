#include "hops/check/process.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <system_error>

#include "hops/meter.h"

namespace hops::check {

Workspace::Workspace(const std::atomic<bool>* cancel) : cancel_(cancel) {
  std::string name =
      std::filesystem::absolute(std::filesystem::temp_directory_path()) / "hops-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot make the folder " + name);
  }
  path_ = name;
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0) keeper_ = fork();
  if (keeper_ < 0) {
    const int error = errno;
    rmdir(name.c_str());
    throw std::system_error(error, std::generic_category(), "cannot start a process");
  }
  if (keeper_ == 0) Keep(path_, ends[1]);
  close(ends[1]);
  socket_ = ends[0];
}

Workspace::~Workspace() {
  close(socket_);
  while (waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) continue;
}

void Workspace::Write(const std::string& name, std::string_view bytes) const {
  // Some file systems flush a file that is emptied and written again, so it is cut afterwards.
  const std::filesystem::path file = path_ / name;
  const auto mode = exists(file) ? std::ios::in | std::ios::out : std::ios::out;
  if (!(std::ofstream(file, mode) << bytes << std::flush)) {
    throw std::runtime_error("cannot write " + file.string());
  }
  resize_file(file, bytes.size());
}

std::string Workspace::Read(const std::string& name) const {
  std::ostringstream bytes;
  bytes << std::ifstream(path_ / name).rdbuf();
  return bytes.str();
}

Event Workspace::Send(const Order& order, const Command& command) const {
  std::string message(reinterpret_cast<const char*>(&order), sizeof order);
  for (const std::string& word : command) message += word + '\0';
  send(socket_, message.data(), message.size(), MSG_NOSIGNAL);
  pollfd answered = {socket_, POLLIN, 0};
  do {
    if (cancel_ != nullptr && *cancel_) throw Stopped(Verdict::kCancelled);
  } while (poll(&answered, 1, 20) <= 0);
  Event event = {};
  if (recv(socket_, &event, sizeof event, 0) <= 0) {
    throw std::runtime_error("the process that runs the solution was killed, or could not fork");
  }
  return event;
}

}  // namespace hops::check
