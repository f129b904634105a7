#include "hops/harness/suite.h"

#include <iostream>
#include <optional>

#include "hops/harness/containers/standard.h"
#include "hops/harness/plan/plan.h"
#include "hops/harness/puzzles/all.h"
#include "hops/harness/puzzles/check.h"
#include "hops/harness/puzzles/solutions.h"
#include "hops/harness/session.h"

namespace hops {

using namespace harness;

template class harness::KitFor<Word>;
template class harness::KitFor<Board>;
template class harness::KitFor<Rewrite>;

Suite Suite::Standard() {
  Suite suite;
  ForEachKit([&](auto kit) { suite.AddPuzzle(std::move(kit)); });
  AddWordContainers(suite);
  AddBoardContainers(suite);
  AddRewriteContainers(suite);
  return suite;
}

int Suite::Run(int argc, char** argv, FileBuild caller) const {
  try {
    const Options options = ParseOptions(argc, argv, kits_);
    if (!options.check && !options.only_listing) RefuseUnlikeBuilds(caller, kits_);
    if (!options.solutions.empty()) {
      const std::optional<Kits> kits = EnterSolutions(kits_, options);
      if (!kits) return 1;
      return options.check ? 0 : RunPlan(PlanForSolutions(*kits, options), options, caller);
    }
    const Plan plan = MakePlan(kits_, options);
    if (options.check)
      return static_cast<int>(CheckStrategies(kits_, plan, options.selection.seed));
    return RunPlan(plan, options, caller);
  } catch (const std::exception& error) {
    std::cerr << "bench: " << error.what() << '\n';
    return 2;
  }
}

}  // namespace hops
