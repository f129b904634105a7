#include "hops/harness/show/reporter.h"

#include <algorithm>
#include <ostream>
#include <sstream>

#include "hops/harness/show/interrupt.h"
#include "hops/harness/standings/containers.h"

namespace hops::harness {
namespace {

using benchmark::BenchmarkReporter;

// With the times and a label, that makes 120 columns.
constexpr size_t kNameWidth = 64;

// Copies the library's header, but for what does not bear on a reading of the times: its caches,
// its warning that it was itself built for debugging, and most of our context.
void PrintHeader(std::istream& header, std::ostream& out) {
  for (std::string line; std::getline(header, line);) {
    const auto begins = [&](const char* start) { return line.starts_with(start); };
    const bool dull = begins("hops_") || begins("CPU Caches") || begins("  L") ||
                      line.find("Library was built as DEBUG") != std::string::npos;
    if (!dull || begins("hops_flags") || begins("hops_vector_target")) out << line << '\n';
  }
}

// Up to 1.9.5 the library keeps its display reporter; later it hands it over.
template <class Pointer>
std::shared_ptr<BenchmarkReporter> Shared(Pointer reporter) {
  if constexpr (std::is_pointer_v<Pointer>) {
    return {reporter, [](BenchmarkReporter*) {}};
  } else {
    return reporter;
  }
}

std::string JsonEnding() {
  std::ostringstream ending;
  benchmark::JSONReporter json;
  json.SetOutputStream(&ending);
  json.Finalize();
  return ending.str();
}

}  // namespace

Reporter Reporter::ForDisplay(const Plan& plan, const Options& options, Results& results) {
  Reporter reporter(Shared(benchmark::CreateDefaultDisplayReporter()), options, &results);
  reporter.hides_rows_ = reporter.is_narrow() && plan.only_races();
  return reporter;
}

Reporter Reporter::ForFile(const Options& options) {
  if (options.out_format == "json") {
    return {std::make_shared<benchmark::JSONReporter>(), options, nullptr};
  }
  if (options.out_format == "console") {
    return {std::make_shared<benchmark::ConsoleReporter>(benchmark::ConsoleReporter::OO_None),
            options, nullptr};
  }
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  return {std::make_shared<benchmark::CSVReporter>(), options, nullptr};
#pragma GCC diagnostic pop
}

bool Reporter::ReportContext(const Context& context) {
  const Uninterrupted uninterrupted;
  Context copy = context;
  if (is_narrow()) copy.name_field_width = std::min(copy.name_field_width, kNameWidth);
  std::stringstream header;
  inner_->SetOutputStream(&GetOutputStream());
  inner_->SetErrorStream(is_display() ? &header : &GetErrorStream());
  const bool go_on = inner_->ReportContext(copy);
  inner_->SetErrorStream(&GetErrorStream());
  PrintHeader(header, GetErrorStream());
  GetOutputStream().flush();
  EndOnInterrupt(JsonEnding());
  return go_on;
}

void Reporter::ReportRuns(const std::vector<Run>& runs) {
  const Uninterrupted uninterrupted;
  std::vector<Run> copy = runs;
  for (Run& run : copy) {
    ApplyTiming(run);
    if (is_display()) results_->Add(run);
    if (is_narrow()) Narrow(run);
    if (is_console() || Is<benchmark::JSONReporter>()) continue;
    // Every row of a CSV file has the same columns.
    Standing empty;
    AddContainerCounters(empty);
    for (const auto& counter : empty.counters) run.counters.try_emplace(counter.first);
  }
  if (!hides_rows_) inner_->ReportRuns(copy);
  GetOutputStream().flush();
}

void Reporter::Finalize() {
  const Uninterrupted uninterrupted;
  inner_->Finalize();
  written_ = GetOutputStream().flush().good();
  EndOnInterrupt("");
}

// Fits a row to the console by dropping its counters. Those that matter follow in the leaderboards.
void Reporter::Narrow(Run& run) const {
  const auto is_set = [&](const char* name) {
    return run.counters.contains(name) && run.counters.at(name).value >= 1;
  };
  run.report_label = is_set("over_budget") ? "over budget" : is_set("estimated") ? "estimated" : "";
  run.counters.clear();
  if (options_.has_time_unit) return;
  for (const auto unit : {benchmark::kMicrosecond, benchmark::kMillisecond, benchmark::kSecond}) {
    if (run.GetAdjustedRealTime() >= 1000) run.time_unit = unit;
  }
}

void Reporter::EndOnInterrupt(const std::string& ending) const {
  if (!Is<benchmark::JSONReporter>()) return;
  harness::EndOnInterrupt(is_display() ? "" : options_.out_file, ending);
}

}  // namespace hops::harness
