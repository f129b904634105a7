#include "hops/harness/plan/library_flags.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "hops/datasets/text/arguments.h"
#include "hops/datasets/text/message.h"

namespace hops::harness {
namespace {

using Arguments = std::vector<std::string>;

constexpr char kMinTime[] = "--benchmark_min_time=";

// The value of one of the library's flags, which it offers no way to ask for.
std::string ValueOf(const Arguments& arguments, const std::string& name, const char* otherwise) {
  const char* inherited = std::getenv(absl::AsciiStrToUpper("benchmark_" + name).c_str());
  std::string value = inherited != nullptr ? inherited : otherwise;
  const std::string flag = "--benchmark_" + name;
  for (const std::string& argument : arguments) {
    if (argument == flag) value = "true";
    if (argument.starts_with(flag + "=")) value = argument.substr(flag.size() + 1);
  }
  return value;
}

// As the library reads a switch.
bool IsOn(const std::string& value) {
  bool on = false;
  return absl::SimpleAtob(value, &on) ? on : absl::AsciiStrToLower(value) != "off";
}

// The library refuses "0.1s" before 1.8 and warns of "0.1" from then on. We take both.
void SetMinTime(Arguments& arguments, Options& options) {
  options.min_time = options.selection.tier == Tier::kSmoke ? 0.02 : kDefaultMinTime;
  std::string value = ValueOf(arguments, "min_time", std::to_string(options.min_time).c_str());
  if (!value.ends_with('x') || !HOPS_MIN_TIME_HAS_UNIT) {
    if (value.ends_with('s')) value.pop_back();
    if (!absl::SimpleAtod(value, &options.min_time) || !(options.min_time >= 0)) {
      throw std::invalid_argument("--benchmark_min_time takes seconds, not " + text::Quote(value));
    }
    if (HOPS_MIN_TIME_HAS_UNIT) value += 's';
  }
  std::erase_if(arguments, [](const std::string& given) { return given.starts_with(kMinTime); });
  arguments.push_back(kMinTime + value);
}

[[noreturn]] void Refuse(const std::string& argument, Arguments names) {
  for (const char* name : {"color", "context", "counters_tabular", "display_aggregates_only",
                           "enable_random_interleaving", "filter", "format", "list_tests",
                           "min_time", "min_warmup_time", "out", "out_format", "repetitions",
                           "report_aggregates_only", "time_unit"}) {
    names.push_back(std::string("--benchmark_") + name);
  }
  const std::string flag = argument.substr(0, argument.find('='));
  if (std::find(names.begin(), names.end(), flag) == names.end()) {
    throw std::invalid_argument(text::UnknownName("flag", flag, names));
  }
  throw std::invalid_argument(text::Quote(argument) + " lacks a valid value; write " + flag +
                              "=VALUE");
}

}  // namespace

void InitializeLibrary(Arguments arguments, const Arguments& own_flags, Options& options) {
  options.out_file = ValueOf(arguments, "out", "");
  options.out_format = ValueOf(arguments, "out_format", "json");
  options.has_time_unit = !ValueOf(arguments, "time_unit", "").empty();
  options.counters_tabular = IsOn(ValueOf(arguments, "counters_tabular", "no"));
  options.only_listing = IsOn(ValueOf(arguments, "list_tests", "no"));
  options.repetitions = text::ParseNumber("--benchmark_repetitions",
                                          ValueOf(arguments, "repetitions", "1"), 1, 1'000'000);
  SetMinTime(arguments, options);

  // The library keeps the program's name by pointer.
  static Arguments kept;
  kept = std::move(arguments);
  std::vector<char*> pointers;
  pointers.reserve(kept.size() + 1);
  for (std::string& argument : kept) pointers.push_back(argument.data());
  int count = static_cast<int>(pointers.size());
  pointers.push_back(nullptr);
  // On a bad value it would print its help and exit with status 0.
  benchmark::Initialize(&count, pointers.data(), [] {
    std::fputs("bench: one of Google Benchmark's flags has a bad value; see --help\n", stderr);
    std::exit(2);
  });
  if (count > 1) Refuse(pointers[1], own_flags);
  options.filter = benchmark::GetBenchmarkFilter();
}

}  // namespace hops::harness
