// Internal. Stands in front of one of Google Benchmark's reporters: it keeps the results, narrows
// the console's table, and notices a failed write.
#pragma once

#include <benchmark/benchmark.h>

#include <memory>
#include <string>
#include <vector>

#include "hops/harness/measure/results.h"
#include "hops/harness/plan/plan.h"

namespace hops::harness {

class Reporter final : public benchmark::BenchmarkReporter {
 public:
  static Reporter ForDisplay(const Plan& plan, const Options& options, Results& results);
  static Reporter ForFile(const Options& options);

  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;

  bool is_console() const { return Is<benchmark::ConsoleReporter>(); }
  // Where every row is a race's, the leaderboards take the place of the library's table.
  bool hides_rows() const { return hides_rows_; }
  bool written() const { return written_; }

 private:
  Reporter(std::shared_ptr<BenchmarkReporter> inner, const Options& options, Results* results)
      : inner_(std::move(inner)), options_(options), results_(results) {}

  template <class Kind>
  bool Is() const {
    return dynamic_cast<Kind*>(inner_.get()) != nullptr;
  }
  bool is_display() const { return results_ != nullptr; }
  bool is_narrow() const { return is_display() && is_console() && !options_.counters_tabular; }
  void Narrow(Run& run) const;
  void EndOnInterrupt(const std::string& ending) const;

  std::shared_ptr<BenchmarkReporter> inner_;
  const Options& options_;
  Results* results_;
  bool hides_rows_ = false;
  bool written_ = true;
};

}  // namespace hops::harness
