#include "hops/check/judge.h"

#include <algorithm>
#include <utility>

#include "hops/check/checker.h"
#include "hops/check/sanitizers.h"
#include "hops/datasets/read/strings.h"
#include "hops/datasets/text/message.h"

namespace hops::check {
namespace {

// A judge makes all its calls in one process, but has no more cases than this. So state that is
// left over shows, and a leak that a judge would bear does not add up over thousands of calls.
constexpr size_t kCallsPerProcess = 250;

template <Puzzle P>
class Trial {
 public:
  explicit Trial(Solution& solution)
      : solution_(solution), problem_(ProblemOf<P>(solution.form())) {}

  Report Run(uint64_t seed) {
    const auto subject = [this](const Case<P>& own, Answer right) { return Try(own, right); };
    Report report = Checker<P>(*problem_, subject).Run(seed);
    report.warnings = solution_.warnings();
    if (!report.failure) return report;
    Failure& failure = *report.failure;
    const Cases earlier = failure.fault.alone ? Cases() : FindEarlierCalls(failure);
    std::vector<std::string> inputs;
    for (const Case<P>& own : earlier) {
      failure.earlier.push_back(problem_->Text(own));
      inputs.push_back(problem_->ClassicInput(own));
    }
    inputs.push_back(failure.classic_input);
    RerunUnderSanitizers(solution_, inputs, failure);
    return report;
  }

 private:
  using Cases = std::vector<Case<P>>;

  std::optional<Fault> Ask(const std::string& input, const std::string& expected) {
    const Reply reply = solution_.Ask(input);
    if (reply.fault || reply.answer == expected) return reply.fault;
    Fault fault = {Fault::kWrong, reply.answer};
    if (solution_.form() == Form::kProgram && reply.answer != "NO ANSWER!" &&
        read::Split(reply.answer, " \t\r\n", 2).size() > 1) {
      fault.cause = "A program must print the answer alone; other output can go to standard error.";
    }
    return fault;
  }

  std::optional<Fault> Try(const Case<P>& own, Answer right) {
    const std::string input = problem_->ClassicInput(own);
    const std::string expected = problem_->ClassicAnswer(right);
    if (solution_.form() == Form::kProgram) return Ask(input, expected);
    if (answered_.size() == kCallsPerProcess) Restart();
    std::optional<Fault> fault = Ask(input, expected);
    if (!fault) {
      answered_.push_back(own);
      return std::nullopt;
    }
    before_fault_ = answered_;
    Restart();
    if (before_fault_.empty()) return fault;
    // It has failed either way. This only tells whether the input is to blame.
    const std::optional<Fault> alone = Ask(input, expected);
    Restart();
    fault->alone = false;
    return alone ? alone : fault;
  }

  void Restart() {
    solution_.Restart();
    answered_.clear();
  }

  bool FailsAfter(const Cases& earlier, const Failure& failure) {
    Restart();
    const auto faults = [&](const Case<P>& own) {
      return solution_.Ask(problem_->ClassicInput(own)).fault.has_value();
    };
    return std::ranges::none_of(earlier, faults) && Ask(failure.classic_input, failure.expected);
  }

  // Few calls after which the failure shows.
  Cases FindEarlierCalls(Failure& failure) {
    Cases earlier = before_fault_;
    if (!FailsAfter(earlier, failure)) {
      failure.fault.Explain(
          "It did not fail when the same calls were made again. It may depend on chance, on the "
          "timing of threads or on memory that it never set, or be close to a limit.");
      return {};
    }
    const Stopwatch watch;
    const auto in_time = [&] { return watch.Wall() < kShrinkSeconds; };
    const auto cut = [&](ptrdiff_t first, ptrdiff_t count) {
      if (!in_time()) return true;
      Cases fewer = earlier;
      fewer.erase(fewer.begin() + first, fewer.begin() + first + count);
      if (fewer.empty() || !FailsAfter(fewer, failure)) return false;
      earlier = std::move(fewer);
      return true;
    };
    while (in_time() && ForEachRun(earlier.size(), cut)) continue;
    failure.fault.Explain("It answers this input in a new process, and fails after " +
                          text::Counted(earlier.size(), "earlier call") +
                          ". A judge makes many calls in one process, so look for a static, global "
                          "or class variable that is not reset.");
    return earlier;
  }

  Solution& solution_;
  std::unique_ptr<Problem<P>> problem_;
  Cases answered_;      // By the process that now serves.
  Cases before_fault_;  // What the process had answered when it last failed.
};

}  // namespace

template <Puzzle P>
Report Judge(Solution& solution, uint64_t seed) {
  return Trial<P>(solution).Run(seed);
}

template Report Judge<Word>(Solution&, uint64_t);
template Report Judge<Board>(Solution&, uint64_t);
template Report Judge<Rewrite>(Solution&, uint64_t);

}  // namespace hops::check
