#include "hops/harness/plan/build.h"

#include <stdexcept>

#include "hops/datasets/text/message.h"

namespace hops::harness {

void RefuseUnlikeBuilds(const FileBuild& caller, const Kits& kits) {
  const auto refuse = [](const std::string& what, bool optimised) {
    if (optimised == kThisFile.optimised) return;
    throw std::invalid_argument(
        what + " was compiled " + (optimised ? "with" : "without") + " optimisation and hops " +
        (optimised ? "without" : "with") +
        " it, so their times cannot be compared. Build both with -DCMAKE_BUILD_TYPE=Release. "
        "--check and --benchmark_list_tests work as it is.");
  };
  refuse("this program", caller.optimised);
  for (const auto& kit : kits) {
    for (const Lineup lineup : {Lineup::kStrategies, Lineup::kContainers}) {
      for (const Entrant& entrant : kit->Entrants(lineup)) {
        refuse("the strategy " + text::Quote(entrant.name),
               entrant.traits.optimised.value_or(caller.optimised));
      }
    }
  }
}

}  // namespace hops::harness
