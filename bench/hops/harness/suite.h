// Checks, times and ranks strategies: all that `bench` does, for your own main().
//
//   int main(int argc, char** argv) {
//     hops::Suite suite = hops::Suite::Standard();
//     suite.AddStrategy(hops::MakeStrategy<hops::Word, Mine>("mine", "tuned", "what it changes"));
//     return suite.Run(argc, argv);
//   }
//
// Linking this replaces the global operator new, to measure memory.
#pragma once

#include <memory>
#include <utility>

#include "hops/harness/kit.h"
#include "hops/harness/measure/kit_for.h"
#include "hops/harness/plan/build.h"

namespace hops {

class Suite {
 public:
  // The standard puzzles with their strategies and datasets. A Suite() starts empty.
  static Suite Standard();

  template <Puzzle P>
  void AddPuzzle(Kit<P> kit) {
    kit_for<P>().Fill(std::move(kit));
  }

  // A strategy or dataset takes the place of the kit's one of that name, so that a program keeps
  // working when a later release comes to use the name.
  template <Puzzle P>
  void AddStrategy(Strategy<P> strategy) {
    kit_for<P>().Add(std::move(strategy));
  }

  // It runs in every tier, unless --dataset or --generate names others instead.
  template <Puzzle P>
  void AddDataset(Dataset<P> dataset) {
    kit_for<P>().added.push_back(std::move(dataset));
  }

  // Takes bench's flags and returns its exit status. Call it once in a process, and leave the last
  // argument to its default, which describes the calling file.
  int Run(int argc, char** argv, harness::FileBuild caller = harness::kThisFile) const;

  // Internal.
  template <Puzzle P>
  harness::KitFor<P>& kit_for() {
    return harness::FindOrAdd<P>(kits_);
  }

 private:
  harness::Kits kits_;
};

// The library holds these, which spares every program seconds of compiling.
extern template class harness::KitFor<Word>;
extern template class harness::KitFor<Board>;
extern template class harness::KitFor<Rewrite>;

}  // namespace hops
