#include "hops/harness/puzzles/solutions.h"

#include <algorithm>
#include <iostream>
#include <stdexcept>

#include "hops/datasets/read/strings.h"
#include "hops/datasets/text/message.h"
#include "hops/harness/puzzles/all.h"
#include "hops/harness/suite.h"

namespace hops::harness {
namespace {

constexpr double kLeastSeconds = 1e-9;  // A clock may be too coarse to see a call at all.

template <Puzzle P>
SolutionReply Ask(check::Solution& solution, const check::Problem<P>& problem,
                  const Workload<P>& workload, const Query<P>& query) {
  const auto ended = [](Verdict verdict, double seconds, uint64_t moves = 0) {
    return SolutionReply{{verdict, static_cast<uint32_t>(moves), {}}, seconds};
  };
  if (query.start == query.goal) return ended(Verdict::kFound, 0);
  const check::Reply reply = solution.Ask(problem.ClassicInput({workload.input, query}));
  if (reply.fault && reply.fault->kind == check::Fault::kTimedOut) {
    return ended(Verdict::kOverBudget, solution.limits().seconds);
  }
  if (reply.fault) throw std::runtime_error(reply.fault->cause);
  const double seconds = std::max(reply.seconds, kLeastSeconds);
  if (reply.answer == problem.ClassicAnswer(std::nullopt))
    return ended(Verdict::kUnreachable, seconds);
  // A word ladder's answer counts words, and so is one more than its moves.
  const uint64_t moves =
      read::WholeNumber(reply.answer).value_or(UINT64_MAX) - std::stoul(problem.ClassicAnswer(0));
  if (moves >= kNoMoveLimit) throw WrongAnswer("it answered " + text::Quote(reply.answer));
  return ended(moves <= workload.max_moves ? Verdict::kFound : Verdict::kNoneWithinMoves, seconds,
               moves);
}

template <Puzzle P>
EntrantFor<P> EntrantOf(const std::string& name, const std::shared_ptr<check::Solution>& solution,
                        std::shared_ptr<const check::Problem<P>> problem) {
  EntrantFor<P> entrant(Entrant{.name = name,
                                .change = "your own solution: " + solution->FormName(),
                                .race_only = true,
                                .is_solution = true});
  entrant.ask = [=](const Workload<P>& workload, const Query<P>& query) {
    return Ask(*solution, *problem, workload, query);
  };
  entrant.admit = [=](const Workload<P>& workload) {
    check::Case<P> asked = {workload.input, {}, workload.max_moves};
    for (const Query<P>& query : workload.queries) {
      asked.query = query;
      const std::string misfit = problem->Misfit(asked);
      if (!misfit.empty())
        throw std::invalid_argument("a solution cannot take this input: " + misfit);
    }
  };
  return entrant;
}

}  // namespace

std::optional<Kits> EnterSolutions(const Kits& kits, const Options& options) {
  Kits entered;
  bool correct = true;
  for (const Source& file : options.solutions) {
    const auto solution = std::make_shared<check::Solution>(
        check::ReadSource(file.text, file.puzzle), check::SolutionLimits());
    const check::Report report = JudgeSolution(*solution, options.selection.seed);
    for (const std::string& note : solution->notes()) {
      std::cerr << "bench: " << text::Printable(file.text) << ": " << note << '\n';
    }
    (options.check ? std::cout : std::cerr) << report.Describe(file.text);
    correct &= !report.failure;
    ForEachKit([&]<class P>(const Kit<P>& standard) {
      if (solution->puzzle() != P::kName) return;
      if (Find<P>(entered) == nullptr && Find<P>(kits) != nullptr) {
        entered.push_back(std::make_unique<KitFor<P>>(*Find<P>(kits)));
      }
      KitFor<P>& kit = FindOrAdd<P>(entered);
      kit.kit.problem = standard.problem;
      kit.containers.clear();  // A solution has no part in their race.
      kit.Add(
          EntrantOf<P>(DatasetName(file.text), solution, standard.problem->make(solution->form())));
    });
  }
  return correct ? std::optional(std::move(entered)) : std::nullopt;
}

Plan PlanForSolutions(const Kits& kits, Options options) {
  options.selection.judges_datasets = true;
  try {
    return MakePlan(kits, options);
  } catch (const NothingMatches&) {
    options.selection.judges_datasets = false;
    return MakePlan(kits, options);
  }
}

}  // namespace hops::harness
