#include "hops/harness/measure/results.h"

#include <utility>

namespace hops::harness {
namespace {

using Run = benchmark::BenchmarkReporter::Run;

// The timing travels as counters, so that the library takes its means and medians too.
constexpr char kReal[] = "(real)";
constexpr char kCpu[] = "(cpu)";
constexpr char kIterations[] = "(iterations)";

// The library never asks for more, so it does not call the row again.
constexpr benchmark::IterationCount kMostIterations = 1'000'000'000'000;

}  // namespace

void ReportTiming(const Timing& timing, benchmark::State& state) {
  while (state.KeepRunningBatch(kMostIterations)) continue;
  state.counters[kReal] = timing.real;
  state.counters[kCpu] = timing.cpu;
  state.counters[kIterations] = timing.iterations;
}

void ApplyTiming(Run& run) {
  if (!run.counters.contains(kReal)) return;
  const auto take = [&](const char* name) { return run.counters.extract(name).mapped().value; };
  const auto iterations = static_cast<benchmark::IterationCount>(take(kIterations));
  if (run.run_type == Run::RT_Iteration) run.iterations = iterations;
  const bool relative = run.run_type == Run::RT_Aggregate && run.aggregate_unit != benchmark::kTime;
  const double scale = relative ? 1 : static_cast<double>(run.iterations);
  run.real_accumulated_time = take(kReal) * scale;
  run.cpu_accumulated_time = take(kCpu) * scale;
}

void Results::Add(const Run& run) {
  const std::string name = run.run_name.str();
  if (run.run_type == Run::RT_Aggregate && run.aggregate_name != "median") return;
  Measurement& measurement = measurements_[name];
  if (measurement.failed) return;
  const double unit = benchmark::GetTimeUnitMultiplier(run.time_unit);
  const Timing timing = {run.GetAdjustedRealTime() / unit, run.GetAdjustedCPUTime() / unit,
                         static_cast<double>(run.iterations)};
  if (run.run_type == Run::RT_Iteration) timings_[name].push_back(timing);
  // Where there are repetitions, their median comes after them.
  measurement.seconds = run.run_name.time_type.empty() ? timing.cpu : timing.real;
  for (const auto& [counter, value] : run.counters) measurement.counters[counter] = value.value;
}

bool Results::Fail(const std::string& name) {
  return !std::exchange(measurements_[name].failed, true);
}

const Measurement* Results::Find(const std::string& name) const {
  const auto found = measurements_.find(name);
  return found == measurements_.end() ? nullptr : &found->second;
}

const std::vector<Timing>* Results::TimingsOf(const std::string& name) const {
  const auto found = timings_.find(name);
  return found == timings_.end() ? nullptr : &found->second;
}

}  // namespace hops::harness
