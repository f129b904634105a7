// Internal. A solution that a user wrote for a judge, running in a child process.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hops/check/build.h"
#include "hops/check/problem.h"
#include "hops/check/process.h"
#include "hops/check/report.h"
#include "hops/check/source.h"

namespace hops::check {

struct SolutionLimits {
  double seconds = 5;  // Of CPU time, for one input.
  uint64_t memory = uint64_t{1} << 30;
  const std::atomic<bool>* cancel = nullptr;  // Once it is set, every call throws Stopped.
};

struct Reply {
  std::string answer;
  double seconds = 0;  // Without starting the process or making the arguments.
  std::optional<Fault> fault = {};
};

class Solution {
 public:
  // Compiles the file. Throws std::invalid_argument, whose message names the file, may have several
  // lines, and is safe to print.
  Solution(Source source, const SolutionLimits& limits, Flavour flavour = Flavour::kJudged);

  const Source& source() const { return source_; }
  const SolutionLimits& limits() const { return limits_; }
  const std::string& puzzle() const { return source_.puzzle; }
  Form form() const { return form_; }
  // "a program that reads a rewrite puzzle" and the like.
  std::string FormName() const;
  // What the user should know of how it was run.
  const std::vector<std::string>& notes() const { return notes_; }
  const std::vector<std::string>& warnings() const { return built_.warnings; }
  // What it printed on standard error before its last fault.
  std::string Errors() const { return workspace_.Read("errors"); }

  // `input` is a Problem's ClassicInput.
  Reply Ask(const std::string& input);
  // The next input gets a new process.
  void Restart() { serving_ = false; }

 private:
  void Load();
  void ConfirmRewrite();
  // Starts a process that serves. The event holds its driver's first line.
  Event Start();
  Reply Call();
  Reply Run();
  std::string PrintedAnswer() const;
  Allowance AllowanceOf(double seconds) const;
  // Of a child that gave no answer.
  Fault FaultOf(const Event& end, double seconds) const;

  Source source_;
  SolutionLimits limits_;
  Flavour flavour_;
  Workspace workspace_;
  Built built_;
  Form form_ = Form::kProgram;
  bool serving_ = false;
  std::vector<std::string> notes_;
  // The quickest run so far, which stands for the start of a program that does not time itself.
  std::optional<double> start_up_;
};

}  // namespace hops::check
