#include "hops/check/keeper.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "hops/check/descendants.h"
#include "hops/support/stopwatch.h"

namespace hops::check {
namespace {

// The keeper's line to hops, and a child's line to the keeper.
constexpr int kLine = 3;
constexpr uint64_t kStackBytes = 256 << 20;
constexpr double kAbortSeconds = 10;

struct Dismissed {};

void SetSoftLimit(int resource, rlim_t value) {
  rlimit limit = {};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

void Redirect(int descriptor, const char* name, int flags) {
  const int file = open(name, flags, S_IRUSR | S_IWUSR);
  if (file < 0 || dup2(file, descriptor) < 0) _exit(kNotStarted);
  if (file != descriptor) close(file);
}

void SetUpChild(const Order& order, int line) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  dup2(line, kLine);
  Redirect(STDIN_FILENO, order.kind == Order::kRun ? "input" : "/dev/null", O_RDONLY | O_CREAT);
  Redirect(STDOUT_FILENO, "output", O_WRONLY | O_CREAT | O_APPEND);
  Redirect(STDERR_FILENO, "errors", O_WRONLY | O_CREAT | O_APPEND);
  if (order.allowance.memory != 0) {
    // The limit that hops sets for itself would count stacks and arrays that are never touched.
    SetSoftLimit(RLIMIT_DATA, RLIM_INFINITY);
    SetSoftLimit(RLIMIT_STACK, kStackBytes);
    SetSoftLimit(RLIMIT_FSIZE, kMostFileBytes);
    SetSoftLimit(RLIMIT_CORE, 0);
  }
}

// Counts what the descendants use during one Order.
class Account {
 public:
  explicit Account(const Allowance& allowance) : allowance_(allowance) {}

  // Memory can grow quickly, but where only time is limited there is no hurry.
  int IntervalMilliseconds() const { return allowance_.memory != 0 ? 20 : 1'000; }

  // The limit that they have passed, if any.
  std::optional<Event::Kind> Overdrawn() {
    const double interval = watch_.Wall() - measured_at_;
    if (interval * 1000 < IntervalMilliseconds()) return std::nullopt;
    descendants_.Look();
    measured_at_ = watch_.Wall();
    const double cpu = descendants_.CpuSeconds();
    // Most Orders are done sooner than /proc could be read, so the count starts at the first look.
    if (first_cpu_ < 0) first_cpu_ = cpu;
    if (cpu == last_cpu_ && !descendants_.Runnable()) asleep_ += interval;
    last_cpu_ = cpu;
    if (allowance_.memory != 0 && descendants_.HoldMoreThan(allowance_.memory)) {
      return Event::kOutOfMemory;
    }
    if (cpu - first_cpu_ > allowance_.seconds) return Event::kOutOfTime;
    if (asleep_ > allowance_.SleepSeconds()) return Event::kAsleep;
    return std::nullopt;
  }

 private:
  Allowance allowance_;
  Descendants descendants_;
  Stopwatch watch_;
  double measured_at_ = 0;
  double first_cpu_ = -1;
  double last_cpu_ = -1;
  double asleep_ = 0;
};

class Keeper {
 public:
  Keeper() {
    sigset_t ended;
    sigemptyset(&ended);
    sigaddset(&ended, SIGCHLD);
    endings_ = signalfd(-1, &ended, SFD_CLOEXEC | SFD_NONBLOCK);
  }
  ~Keeper() { KillAll(); }
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;

  // Throws Dismissed if hops hangs up meanwhile.
  Event Obey(const Order& order, char* const* command) {
    if (order.kind == Order::kWake) {
      send(line_, "\n", 1, MSG_NOSIGNAL);
    } else {
      Start(command, order);
    }
    said_.clear();
    Event event = Await(order);
    said_.copy(event.line, std::min(said_.find('\n'), sizeof event.line - 1));
    if (order.allowance.abort_at_limit && child_ > 0 && event.kind != Event::kSaid) {
      kill(child_, SIGABRT);
      Await({Order::kRun, {kAbortSeconds, 2 * order.allowance.memory}});
    }
    if (event.kind != Event::kSaid) KillAll();
    return event;
  }

 private:
  void Start(char* const* command, const Order& order) {
    KillAll();
    unlink("output");
    unlink("errors");
    const Child child = StartChild(command, [&](int line) { SetUpChild(order, line); });
    child_ = child.pid;
    line_ = child.socket;
  }

  Event Await(const Order& order) {
    Account account(order.allowance);
    for (;;) {
      pollfd ready[] = {{kLine, POLLIN, 0}, {line_, POLLIN, 0}, {endings_, POLLIN, 0}};
      poll(ready, std::size(ready), account.IntervalMilliseconds());
      if (ready[0].revents != 0) throw Dismissed();
      if (ready[1].revents != 0) Listen();
      if (order.kind != Order::kRun && said_.find('\n') != std::string::npos) return {Event::kSaid};
      if (ready[2].revents != 0) {
        if (const std::optional<Event> end = Reap(order.allowance)) return *end;
      }
      if (const std::optional<Event::Kind> limit = account.Overdrawn()) return {*limit};
    }
  }

  void Listen() {
    char chunk[sizeof(Event::line)];
    const ssize_t got = recv(line_, chunk, sizeof chunk, 0);
    if (got <= 0) HangUp();
    if (got > 0 && said_.size() < sizeof chunk) said_.append(chunk, static_cast<size_t>(got));
  }

  void HangUp() {
    close(line_);
    line_ = -1;
  }

  // How the child has ended, unless only orphans have.
  std::optional<Event> Reap(const Allowance& allowance) {
    for (signalfd_siginfo signal; ::read(endings_, &signal, sizeof signal) > 0;) continue;
    int status = 0;
    rusage usage = {};
    for (pid_t pid = 0; pid != child_;) {
      pid = wait4(-1, &status, WNOHANG, &usage);
      if (pid <= 0) return std::nullopt;
    }
    child_ = -1;
    const uint64_t peak = static_cast<uint64_t>(usage.ru_maxrss) << 10;
    if (allowance.memory != 0 && peak > allowance.memory) return Event{Event::kOutOfMemory};
    return WIFEXITED(status) ? Event{Event::kExited, WEXITSTATUS(status)}
                             : Event{Event::kSignalled, WTERMSIG(status)};
  }

  // Only children are signalled, since no other process can get the number of one that has not been
  // waited for. Their orphans are the children of the next round.
  void KillAll() {
    while (waitpid(-1, nullptr, WNOHANG) >= 0) {
      Descendants descendants;
      descendants.Look();
      std::vector<pid_t> children = descendants.Children();
      std::erase_if(children, [](pid_t child) { return kill(child, SIGKILL) != 0; });
      if (children.empty()) break;
      for (const pid_t child : children) waitpid(child, nullptr, 0);
    }
    HangUp();
  }

  int endings_ = -1;
  int line_ = -1;
  pid_t child_ = -1;
  std::string said_;
};

// Leaves behind the descriptors, the signals and the process group of hops.
void Detach(int socket) {
  setpgid(0, 0);
  prctl(PR_SET_NAME, "hops-keeper");
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  std::signal(SIGCHLD, SIG_DFL);
  dup2(socket, kLine);
  closefrom(kLine + 1);
  for (int descriptor = 0; descriptor < kLine; ++descriptor) {
    Redirect(descriptor, "/dev/null", O_RDWR);
  }
}

void PrepareEnvironment(const std::filesystem::path& folder) {
  std::filesystem::current_path(folder);
  setenv("TMPDIR", folder.c_str(), 1);
  // As in bench, the allocator keeps what is freed.
  setenv("MALLOC_TRIM_THRESHOLD_", "268435456", 1);
  setenv("MALLOC_MMAP_THRESHOLD_", "33554432", 1);
  // A fault that depends on addresses, or on the order of a set, then shows alike in every run.
  setenv("PYTHONHASHSEED", "0", 1);
  personality(personality(0xffffffff) | ADDR_NO_RANDOMIZE);
}

void ObeyOrders() {
  Keeper keeper;
  std::vector<char> message(1 << 16);
  for (;;) {
    const ssize_t size = recv(kLine, message.data(), message.size(), 0);
    if (size <= 0) return;
    Order order = {};
    std::memcpy(&order, message.data(), sizeof order);
    std::vector<char*> command;
    for (char* word = &message[sizeof order]; word < message.data() + size;
         word += std::strlen(word) + 1) {
      command.push_back(word);
    }
    command.push_back(nullptr);
    const Event event = keeper.Obey(order, command.data());
    send(kLine, &event, sizeof event, MSG_NOSIGNAL);
  }
}

}  // namespace

void Keep(const std::filesystem::path& folder, int socket) {
  Detach(socket);
  try {
    PrepareEnvironment(folder);
    ObeyOrders();
  } catch (...) {
    // Nothing may unwind into this copy of hops. The real one sees that the socket is closed.
  }
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);
  _exit(0);
}

}  // namespace hops::check
