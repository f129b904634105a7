// Internal. An entrant is whatever the harness times and ranks: a strategy, a peer or a solution.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "hops/datasets/dataset.h"
#include "hops/solver.h"

namespace hops::harness {

// Who meets in a race: the strategies, or in the phase `sets` one search with each container.
enum class Lineup { kStrategies, kContainers };

// What an entrant of the phase `sets` is made of.
struct Container {
  static constexpr char kDefaultHash[] = "default";
  static constexpr char kStandard[] = "std_unordered";

  bool operator==(const Container&) const = default;
  std::string RowName() const { return name + (visited_only ? "_visited-" : "-") + hash; }

  std::string name = {};  // Empty for any other entrant.
  std::string hash = kDefaultHash;
  bool visited_only = false;  // If so, the dictionary is in a std::unordered_set.
};

struct Entrant {
  std::string name;
  std::string parent = {};
  std::string change = {};
  internal::Traits traits = {};
  bool race_only = false;  // For one that works in another process: only a race counts waiting.
  bool is_solution = false;
  bool length_only =
      false;  // For a peer that finds no routes. It gives the moves as a lower bound.
  Container container = {};
  size_t number = 0;      // Its place in its puzzle's lineup.
  size_t index_kind = 0;  // The number of the first entrant that builds the same index.
};

// A solution gives no route, and times itself.
struct SolutionReply {
  Result result;
  double seconds;
};

// An entrant with the means to run it.
template <Puzzle P>
struct EntrantFor : Entrant {
  explicit EntrantFor(Entrant entrant) : Entrant(std::move(entrant)) {}
  EntrantFor(const Strategy<P>& strategy)
      : Entrant{strategy.name, strategy.parent, strategy.change, strategy.prepare.parts().traits},
        prepare(strategy.prepare) {}

  Preparer<P> prepare;
  // For --check, in place of a `prepare` that gives only lengths.
  std::optional<Preparer<P>> prepare_with_routes;
  // A solution has these two in place of `prepare`. `admit` throws std::invalid_argument for a
  // workload that it cannot be asked about.
  std::function<void(const Workload<P>&)> admit;
  std::function<SolutionReply(const Workload<P>&, const Query<P>&)> ask;
};

}  // namespace hops::harness
