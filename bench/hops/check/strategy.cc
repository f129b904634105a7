#include "hops/check/strategy.h"

#include <exception>

#include "hops/check/checker.h"
#include "hops/datasets/text/message.h"

namespace hops::check {
namespace {

template <Puzzle P>
std::optional<Fault> Ask(const Problem<P>& problem, Searcher<P>& searcher, const Case<P>& own,
                         Answer right) {
  Path<P> path;
  const Result result =
      searcher.Solve(own.query, {.max_moves = own.max_moves, .max_work = kDefaultBudget}, path);
  if (GaveUp(result.verdict)) {
    if (right && result.moves > *right) {
      return Fault{Fault::kWrong, "at least " + text::Counted(result.moves, "move")};
    }
    return Fault{Fault::kTimedOut, "", "It gave up, or spent its budget of work."};
  }
  const Answer got = result.verdict == Verdict::kFound ? Answer(result.moves) : Answer();
  if (got != right) return Fault{Fault::kWrong, problem.ClassicAnswer(got)};
  if (!got || IsRoute<P>(own.input, own.query, path)) return std::nullopt;
  return Fault{Fault::kWrong, problem.ClassicAnswer(got), "Its path is not a legal route."};
}

template <Puzzle P>
Report Check(const Strategy<P>& strategy, uint64_t seed) {
  const auto problem = ProblemOf<P>(Form::kStrategy);
  const auto subject = [&](const Case<P>& own, Answer right) -> std::optional<Fault> {
    try {
      const auto index = strategy.prepare(own.input, {.max_work = kDefaultBudget});
      const auto searcher = index->NewSearcher();
      if (auto fault = Ask(*problem, *searcher, own, right)) return fault;
      auto again = Ask(*problem, *searcher, own, right);
      if (again) again->cause = "The searcher was right at first, and failed when asked again.";
      return again;
    } catch (const std::exception& error) {
      return Fault{Fault::kCrashed, "", "It threw: " + text::Printable(error.what())};
    }
  };
  return Checker<P>(*problem, subject).Run(seed);
}

}  // namespace

Report CheckStrategy(const Strategy<Word>& strategy, uint64_t seed) {
  return Check(strategy, seed);
}
Report CheckStrategy(const Strategy<Board>& strategy, uint64_t seed) {
  return Check(strategy, seed);
}
Report CheckStrategy(const Strategy<Rewrite>& strategy, uint64_t seed) {
  return Check(strategy, seed);
}

}  // namespace hops::check
