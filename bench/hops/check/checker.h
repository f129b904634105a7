// Internal. Goes through a puzzle's list of cases until one fails, and shrinks that one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "hops/check/problem.h"
#include "hops/check/report.h"
#include "hops/support/stopwatch.h"

namespace hops::check {

// By the wall clock. It bears on how small a failure is shown, and never on the verdict.
inline constexpr double kShrinkSeconds = 5;

template <Puzzle P>
class Checker {
 public:
  // Tries one case.
  using Subject = std::function<std::optional<Fault>(const Case<P>&, Answer right)>;

  Checker(const Problem<P>& problem, Subject subject)
      : problem_(problem), subject_(std::move(subject)) {}

  // The seed alone fixes the list: edge cases, small and large random ones, and the extremes.
  Report Run(uint64_t seed) && {
    const Quota quota = problem_.RandomCases();
    for (const Case<P>& own : problem_.EdgeCases()) {
      if (problem_.Allows(own) && !Passes(own)) return std::move(report_);
    }
    datasets::Random random(seed);
    const auto small = [&] { return problem_.Small(random); };
    for (size_t i = 0; i < quota.small; ++i) {
      if (Passes(Allowed(small))) continue;
      while (++i < quota.small && WantsSmaller()) ShrinkIfAlike(Allowed(small));
      return std::move(report_);
    }
    for (size_t i = 0; i < kLargeSteps * quota.large; ++i) {
      const auto large = [&] { return problem_.Large(random, i / quota.large); };
      if (!Passes(Allowed(large))) return std::move(report_);
    }
    for (const Extreme<P>& extreme : problem_.Extremes()) {
      if (Passes(extreme.own, extreme.moves)) continue;
      report_.failure->extreme = extreme.name;
      break;
    }
    return std::move(report_);
  }

 private:
  // Shrinking can get stuck, so above this size the search goes on for a smaller failure.
  static constexpr size_t kReadableBytes = 100;

  static Answer MovesOf(const Path<P>& route) {
    return route.empty() ? Answer() : Answer(route.size() - 1);
  }

  Case<P> Allowed(auto draw) const {
    for (;;) {
      Case<P> own = draw();
      if (problem_.Allows(own)) return own;
    }
  }

  bool Passes(const Case<P>& own) { return Passes(own, MovesOf(problem_.RightRoute(own))); }

  bool Passes(const Case<P>& own, Answer right) {
    ++report_.cases;
    const std::optional<Fault> fault = subject_(own, right);
    if (!fault) return true;
    report_.failure = FailureOf(own, *fault);
    shrinking_ = Stopwatch();
    if (MayShrink()) Shrink(own, *fault);
    return false;
  }

  // Each smaller input that timed out would cost the whole time limit again.
  bool MayShrink() const {
    const Fault& fault = report_.failure->fault;
    return fault.alone && fault.kind != Fault::kTimedOut && shrinking_.Wall() < kShrinkSeconds;
  }

  bool WantsSmaller() const {
    return report_.failure->input.size() > kReadableBytes && MayShrink();
  }

  // Its fault, if that is of the kind that is being reported.
  std::optional<Fault> AlikeFault(const Case<P>& own) {
    std::optional<Fault> fault = subject_(own, MovesOf(problem_.RightRoute(own)));
    const bool alike = fault && fault->alone && fault->kind == report_.failure->fault.kind;
    return alike ? fault : std::nullopt;
  }

  void ShrinkIfAlike(const Case<P>& own) {
    if (const std::optional<Fault> fault = AlikeFault(own)) Shrink(own, *fault);
  }

  void Shrink(Case<P> least, Fault last) {
    const auto fails_alike = [&](Case<P> smaller) {
      if (!MayShrink()) return true;
      const auto fault = problem_.Allows(smaller) ? AlikeFault(smaller) : std::nullopt;
      if (!fault) return false;
      least = std::move(smaller);
      last = *fault;
      return true;
    };
    while (MayShrink() && problem_.ForEachSmaller(Case<P>(least), fails_alike)) continue;
    if (problem_.Text(least).size() <= report_.failure->input.size()) {
      report_.failure = FailureOf(least, last);
    }
  }

  Failure FailureOf(const Case<P>& own, const Fault& fault) const {
    const Path<P> route = problem_.RightRoute(own);
    Failure failure = {.fault = fault,
                       .input = problem_.Text(own),
                       .classic_input = problem_.ClassicInput(own),
                       .command = problem_.Command(own),
                       .expected = problem_.ClassicAnswer(MovesOf(route))};
    if (own.max_moves != kNoMoveLimit &&
        (P::kName != Rewrite::kName || own.max_moves != Rewrite::kDefaultMaxMoves)) {
      failure.command += " --max-moves " + std::to_string(own.max_moves);
    }
    for (const auto& state : route) failure.route.push_back(absl::StrCat(state));
    return failure;
  }

  const Problem<P>& problem_;
  Subject subject_;
  Report report_;
  Stopwatch shrinking_;
};

}  // namespace hops::check
