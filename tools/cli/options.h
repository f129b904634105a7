// What the user asked for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "hops/check/solution.h"
#include "hops/datasets/read.h"
#include "hops/datasets/settings/settings.h"

namespace hops::cli {

enum Status { kSuccess = 0, kNoRoute = 1, kFailedCheck = 1, kBadInput = 2, kStopped = 3 };

class Session;

struct Options {
  void (*command)(Session&) = nullptr;  // Ends in Session::Finish.
  std::string help;                     // Printed in place of running a command.

  bool json = false;
  bool judge = false;
  bool quiet = false;

  std::string strategy = "tuned";
  std::optional<uint32_t> max_moves;
  std::optional<uint64_t> max_memory;
  std::optional<double> timeout;
  unsigned threads = 1;

  std::optional<std::string> file;  // The board, the rules, the dictionary or the solution.
  FileOptions reading;
  BoardOptions board;

  std::optional<std::string> start;
  std::optional<std::string> goal;
  std::optional<std::string> queries;
  WordOptions words;
  std::optional<size_t> length;
  bool goal_in_dict = false;
  bool count = false;
  bool all = false;
  bool distances = false;

  datasets::Settings settings;

  std::string puzzle;  // Of a solution; empty unless the user named it.
  check::SolutionLimits solution_limits;
  std::optional<std::string> save;  // The file for a failing input.
  uint64_t seed = 1;
};

// Throws std::invalid_argument for bad usage.
Options ParseCommandLine(int argc, char** argv);

}  // namespace hops::cli
