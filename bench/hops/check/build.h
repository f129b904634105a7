// Internal. Makes a user's file ready to run.
#pragma once

#include <string>
#include <vector>

#include "hops/check/process.h"
#include "hops/check/source.h"

namespace hops::check {

enum class Flavour {
  kJudged,     // As a judge builds it.
  kSanitized,  // C++ under AddressSanitizer and UndefinedBehaviorSanitizer.
};

struct Built {
  Command command;
  // Whether one process answers many inputs, through a driver. The driver first says its form and
  // any interpreter on descriptor 3. After each input it says its seconds, its peak memory in KiB
  // and, unless the answer is printed, the answer.
  bool serves = false;
  std::vector<std::string> warnings = {};  // The compiler's, about the user's file. Safe to print.
};

// Throws std::invalid_argument, or Stopped if the workspace is cancelled.
Built Build(const Source& source, Flavour flavour, const Workspace& workspace);

// The first or last lines of what a child printed, indented and safe to print.
std::string Excerpt(const std::string& printed, bool last);

}  // namespace hops::check
