// Internal. What the rows have reported so far, for later rows and for the tables at the end.
#pragma once

#include <benchmark/benchmark.h>

#include <map>
#include <string>
#include <vector>

namespace hops::harness {

// Seconds an iteration.
struct Timing {
  double real = 0;
  double cpu = 0;
  double iterations = 1;
};

// Makes the row report a time that was measured outside Google Benchmark's loop. Such a row is
// called once for each repetition.
void ReportTiming(const Timing& timing, benchmark::State& state);

// Gives a run the time that its row reported in that way, if it did.
void ApplyTiming(benchmark::BenchmarkReporter::Run& run);

// A row's median repetition.
struct Measurement {
  // 0 if the row has no such counter.
  double operator[](const std::string& counter) const {
    const auto found = counters.find(counter);
    return found == counters.end() ? 0 : found->second;
  }
  // If so, its time and its work are lower bounds.
  bool over_budget() const { return (*this)["over_budget"] != 0; }

  double seconds = 0;  // An iteration: wall time if the row scales over threads, else CPU time.
  std::map<std::string, double> counters = {};
  bool failed = false;  // Then nothing else holds.
};

// Rows go by their full names.
class Results {
 public:
  void Add(const benchmark::BenchmarkReporter::Run& run);
  // Marks the row as failed. Returns false if it had failed already.
  bool Fail(const std::string& name);

  // These are null for a row that has not reported; the timings also for one that failed.
  const Measurement* Find(const std::string& name) const;
  const std::vector<Timing>* TimingsOf(const std::string& name) const;

 private:
  std::map<std::string, Measurement> measurements_;
  std::map<std::string, std::vector<Timing>> timings_;  // By repetition.
};

}  // namespace hops::harness
