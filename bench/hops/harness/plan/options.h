// Internal. The command line: our flags, then Google Benchmark's.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hops/harness/plan/any_kit.h"

namespace hops::harness {

struct Shard {
  uint32_t index;  // From 1.
  uint32_t count;
};

inline constexpr double kDefaultMargin = 0.1;
inline constexpr double kDefaultMinTime = 0.05;

struct Options {
  // How many times as long a race may take for its margin. An interval narrows with the root of it.
  double stretch() const {
    return margin < kDefaultMargin ? std::pow(kDefaultMargin / margin, 2) : 1;
  }

  Selection selection;
  bool tier_given = false;
  double margin = kDefaultMargin;  // How narrow a race's intervals should be.
  std::optional<Shard> shard;
  std::optional<uint64_t> budget;  // In place of each dataset's own.
  std::optional<std::string> baseline;
  unsigned threads = 2;
  bool check = false;
  std::vector<Source> solutions;  // The puzzle is empty unless the user named it.

  // What Google Benchmark was told.
  std::string filter;
  bool only_listing = false;
  size_t repetitions = 1;
  double min_time = 0;   // In seconds.
  std::string out_file;  // Where it writes its results too, if anywhere.
  std::string out_format;
  bool counters_tabular = false;
  bool has_time_unit = false;
};

const char* Name(Tier tier);

// Initialises Google Benchmark too. Throws std::invalid_argument; exits after --help.
Options ParseOptions(int argc, char** argv, const Kits& kits);

}  // namespace hops::harness
