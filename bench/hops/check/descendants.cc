#include "hops/check/descendants.h"

#include <sys/times.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <system_error>

#include "absl/strings/str_split.h"
#include "hops/datasets/read/strings.h"

namespace hops::check {
namespace {

// Columns of /proc/PID/stat, counted from the one after the name. There are four of times: user and
// system, for the process and for the children that it has waited for.
enum StatColumn {
  kState = 0,
  kParent = 1,
  kFirstTime = 11,
  kLastTime = 14,
  kStartTime = 19,
  kResidentPages = 21
};

// A process may end at any moment, so a folder that is gone is no error.
std::vector<std::string> NumbersIn(const std::string& folder) {
  std::vector<std::string> numbers;
  std::error_code gone;
  for (std::filesystem::directory_iterator entry(folder, gone), end; entry != end;
       entry.increment(gone)) {
    std::string name = entry->path().filename();
    if (read::WholeNumber(name)) numbers.push_back(std::move(name));
  }
  return numbers;
}

// Empty if the process is gone.
std::vector<std::string> StatColumns(const std::string& id) {
  std::string text;
  std::getline(std::ifstream("/proc/" + id + "/stat"), text, '\0');
  const size_t name_end = text.rfind(") ");
  if (name_end == std::string::npos) return {};
  return absl::StrSplit(text.substr(name_end + 2), absl::MaxSplits(' ', kResidentPages + 1));
}

// Its resident bytes, with each page divided among the processes that map it.
uint64_t ProportionalBytes(pid_t pid) {
  std::ifstream file("/proc/" + std::to_string(pid) + "/smaps_rollup");
  for (std::string word; file >> word && word != "Pss:";) continue;
  uint64_t kibibytes = 0;
  file >> kibibytes;
  return kibibytes << 10;
}

}  // namespace

void Descendants::Look() {
  const uint64_t own_start = std::stoull(StatColumns("self").at(kStartTime));
  std::vector<Process> all;
  for (const std::string& pid : NumbersIn("/proc")) {
    if (older_.contains(pid)) continue;
    const std::vector<std::string> columns = StatColumns(pid);
    if (columns.size() <= kResidentPages) continue;
    if (std::stoull(columns[kStartTime]) < own_start) older_.insert(pid);
    uint64_t ticks = 0;
    for (size_t i = kFirstTime; i <= kLastTime; ++i) ticks += std::stoull(columns[i]);
    all.push_back(
        {std::stoi(pid), std::stoi(columns[kParent]), ticks, std::stoull(columns[kResidentPages])});
  }
  processes_.clear();
  for (size_t i = 0; i <= processes_.size(); ++i) {
    const pid_t parent = i == 0 ? getpid() : processes_[i - 1].pid;
    for (const Process& process : all) {
      if (process.parent == parent) processes_.push_back(process);
    }
  }
}

std::vector<pid_t> Descendants::Children() const {
  std::vector<pid_t> children;
  for (const Process& process : processes_) {
    if (process.parent == getpid()) children.push_back(process.pid);
  }
  return children;
}

double Descendants::CpuSeconds() const {
  tms own = {};
  times(&own);
  auto ticks = static_cast<uint64_t>(own.tms_cutime + own.tms_cstime);
  for (const Process& process : processes_) ticks += process.ticks;
  return static_cast<double>(ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

bool Descendants::Runnable() const {
  for (const Process& process : processes_) {
    const std::string threads = std::to_string(process.pid) + "/task/";
    for (const std::string& thread : NumbersIn("/proc/" + threads)) {
      const std::vector<std::string> columns = StatColumns(threads + thread);
      if (!columns.empty() && columns[kState] == "R") return true;
    }
  }
  return false;
}

bool Descendants::HoldMoreThan(uint64_t bytes) const {
  // The exact count walks every page, so it is made only when the plain sum is too high.
  uint64_t pages = 0;
  for (const Process& process : processes_) pages += process.pages;
  if (pages * static_cast<uint64_t>(sysconf(_SC_PAGESIZE)) <= bytes) return false;
  uint64_t held = 0;
  for (const Process& process : processes_) held += ProportionalBytes(process.pid);
  return held > bytes;
}

}  // namespace hops::check
