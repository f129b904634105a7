// One run of a command: its options, its output, and the limits that end it.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>

#include "cli/options.h"
#include "cli/output.h"
#include "hops/datasets/read.h"
#include "hops/datasets/read/bytes.h"
#include "hops/meter.h"

namespace hops::cli {

// A watchdog thread sets Limits::cancel at --timeout or Ctrl-C. A search notices, and reports what
// it has proved; any step that does not, such as waiting for input, is ended by the watchdog.
class Session {
 public:
  explicit Session(Options options);

  const Options& options() const { return options_; }
  const Limits& limits() const { return limits_; }
  Output& out() { return out_; }

  // On standard error, unless --quiet.
  void Note(const std::string& note) const;

  // The board, the rules or the dictionary.
  TextFile Open(const std::string& path) const { return TextFile::Open(path, options_.reading); }
  TextFile Open(const std::string& path, const read::PipeLimits& limits) const {
    return {read::NameOf(path), read::LoadBytes(path, limits), options_.reading};
  }

  // Returns read(file), having shown the file's notes, which may also explain an error.
  auto Read(auto&& file, auto read) const {
    try {
      auto result = read(file);
      ShowNotes(file);
      return result;
    } catch (const InputError&) {
      ShowNotes(file);
      throw;
    }
  }

  // From now on the steps poll Limits::cancel, and are given time to unwind.
  void BeginSearch() { searching_ = true; }

  // "stopped at the memory limit (--max-memory 512M)" and the like.
  const std::string& WhyStopped(Verdict verdict) const;

  // These end the process without freeing what a search holds, which can take seconds.
  [[noreturn]] void Finish(Status status);
  // Stopped before there was anything to report. May be called from any thread.
  [[noreturn]] void Abandon(Verdict verdict);
  [[noreturn]] void Fail(const char* message);

 private:
  void ShowNotes(const TextFile& file) const;
  void Watch();
  // Lets only one thread end the process.
  void BeginEnding();

  Options options_;
  Limits limits_;
  Output out_;
  // Made beforehand, as there may be no memory left to make them.
  std::string out_of_memory_;
  std::string out_of_time_;
  std::string interrupted_ = "interrupted";
  std::atomic<bool> searching_ = false;
  std::atomic<bool> ending_ = false;
};

}  // namespace hops::cli
