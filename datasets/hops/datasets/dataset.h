// An input with its fixed queries and their right answers, and fresh work of their kind for races.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "hops/meter.h"
#include "hops/puzzle.h"

namespace hops {

enum class Tier { kSmoke, kStandard, kLarge, kHeadline };

// The moves of a shortest route, or nothing if there is none within the workload's max_moves.
using Answer = std::optional<uint32_t>;

// A query with the states that breadth-first search from its start expands and stores.
template <Puzzle P>
struct CountedQuery {
  Query<P> query;
  Counters counters;
};

// Gives a race queries that no strategy has met. Each function gets the workload's input.
template <Puzzle P>
struct QuerySource {
  using Input = typename P::Input;

  // Random queries; equal seeds give equal ones. Without it, a race repeats the fixed queries.
  std::function<std::vector<Query<P>>(const Input&, uint64_t seed, size_t count)> draw = {};
  // Shares no code with the strategies. Without it, the harness asks its naive oracle.
  std::function<Answer(const Input&, const Query<P>&)> answer = {};
  // A random sample of such queries, counted. With it, a race can estimate a search from one end
  // that is too slow to wait for.
  std::function<std::vector<CountedQuery<P>>(const Input&, uint64_t seed)> sweep = {};
};

template <Puzzle P>
struct Workload {
  typename P::Input input;
  std::vector<Query<P>> queries;
  // One a query, from a source that shares no code with the strategies. If left empty, the
  // harness asks its naive oracle, which needs the puzzle's Successors.
  std::vector<Answer> answers = {};
  uint32_t max_moves = kNoMoveLimit;
  // Checks a path; a large input may bring something quicker.
  std::function<bool(const typename P::Input&, const Query<P>&, const Path<P>&)> is_route =
      IsRoute<P>;
  QuerySource<P> fresh = {};
};

inline constexpr uint64_t kDefaultBudget = 500'000'000;

template <Puzzle P>
struct Dataset {
  std::string name;  // FAMILY-SIZE, if it is one size of several.
  // Called only when a benchmark needs it, and never timed.
  std::function<Workload<P>()> load;
  // Changes whenever input or queries do. It should cost much less than `load`.
  std::function<std::string()> digest = {};
  uint64_t size = 0;  // Words, squares or depth: the x axis of charts.
  // The work (see Meter) allowed for one preparation, again for one pass over the queries, and
  // again for each trial of a race.
  uint64_t budget = kDefaultBudget;
  double cost = 1;  // Roughly the seconds that all its benchmarks take.
  // Datasets that give the same name here differ only in queries; their indexes are weighed once.
  std::string shared_input = {};
  std::vector<std::string> phases = {"prepare", "query", "floor", "race"};
  // Another input of the same kind, with its queries; equal seeds give equal ones. With it, a race
  // takes a new instance for every trial, and times its preparation too.
  std::function<Workload<P>(uint64_t seed)> instance = {};
  std::string about = {};  // One sentence that tells a reader of the results what this is.
  // For a step of a sweep: the sweep's name, and the setting that varies, such as "degree=6".
  std::string sweep = {};
  std::string varied = {};
  std::optional<uint64_t> pass_budget = {};  // In place of `budget`, for a pass over the queries.
  // The same kind of dataset, `factor` times as large. With it, the phase `sets` averages over a
  // doubling of the size.
  std::function<Dataset(double factor)> scaled = {};
};

}  // namespace hops
