// Internal. Starts another program.
#pragma once

#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <system_error>

namespace hops {

// The status of a child whose program could not be started, as in a shell.
inline constexpr int kNotStarted = 127;

struct Child {
  pid_t pid = -1;
  int socket = -1;  // The parent's end of a line to it.
};

// `command` ends in a null pointer, and its first word is sought on the PATH. Before the program
// starts, the child calls set_up(its end of the line), which may only make system calls.
//
// The child is killed when the calling thread ends, since a search can run for ever. It has a
// process group of its own, and so does not hear Ctrl-C. Throws std::system_error.
Child StartChild(char* const* command, auto set_up) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    throw std::system_error(errno, std::generic_category(), command[0]);
  }
  // After a fork, every page that the parent writes would fault once more, and distort its times.
  const pid_t pid = vfork();
  if (pid == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    set_up(ends[1]);
    execvp(command[0], command);
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", command[0], std::strerror(errno));
    _exit(kNotStarted);
  }
  const int error = errno;
  close(ends[1]);
  if (pid > 0) return {pid, ends[0]};
  close(ends[0]);
  throw std::system_error(error, std::generic_category(), command[0]);
}

}  // namespace hops
