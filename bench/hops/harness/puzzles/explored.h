// Internal. What one query explores, level by level, from one end and from both. The report draws
// it.
#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "hops/datasets/dataset.h"
#include "hops/search.h"

namespace hops::harness {

template <Puzzle P>
class Exploration {
 public:
  using State = typename P::State;
  using Levels = std::vector<std::vector<State>>;  // The states that were expanded.

  Exploration(const typename P::Input& input, const Query<P>& query) {
    Meter one_end;
    const Noting forwards(input, one_end);
    Bfs<P, Seen, Noting>(forwards).Search(query, one_end, route_);
    Meter both_ends;
    const Noting both(input, both_ends);
    Path<P> other_route;
    Bidirectional<P, Seen, Noting>(both).Search(query, both_ends, other_route);
    sides_ = {forwards.sides[0], both.sides[0], both.sides[1]};
  }

  const Path<P>& route() const { return route_; }

  // The three searches' levels as members of a JSON object. `level` makes JSON of one level.
  std::string Members(auto level) const {
    constexpr std::array kNames = {"one_end", "from_start", "from_goal"};
    std::string json;
    for (size_t side = 0; side < sides_.size(); ++side) {
      const auto append = [&](std::string* out, const auto& states) {
        absl::StrAppend(out, level(states));
      };
      absl::StrAppend(&json, side == 0 ? "\"" : ",\"", kNames[side], "\":[",
                      absl::StrJoin(sides_[side], ",", append), "]");
    }
    return json;
  }

  // `about` holds no quotation marks, and `more` is further members, each after a comma.
  std::string Json(const std::string& about, const std::string& more = "") const {
    const auto count = [](const std::vector<State>& states) { return states.size(); };
    return absl::StrCat(R"({"about":")", about, R"(","moves":)", route_.size() - 1, ",",
                        Members(count), more, "}");
  }

 private:
  using Seen = std::set<State>;
  using Moves = typename internal::TwoWayMoves<P, Seen>::type;

  // Both searches prove one more move before each level, which tells the levels apart.
  struct Noting : Moves {
    using Moves::Moves;

    void Successors(const State& state, const Query<P>& query, Meter& meter, auto visit) const {
      Note(0, state, meter);
      Moves::Successors(state, query, meter, visit);
    }
    void Predecessors(const State& state, const Query<P>& query, Meter& meter, auto visit) const {
      Note(1, state, meter);
      Moves::Predecessors(state, query, meter, visit);
    }
    void Note(size_t side, const State& state, const Meter& meter) const {
      if (std::exchange(proved, meter.at_least()) != meter.at_least()) sides[side].emplace_back();
      sides[side].back().push_back(state);
    }

    mutable std::array<Levels, 2> sides = {};
    mutable uint32_t proved = 0;
  };

  Path<P> route_;
  std::array<Levels, 3> sides_;
};

// The first query of a dataset, which has a route.
template <Puzzle P>
std::string ExploreFirstQuery(const std::vector<Dataset<P>>& catalogue, const std::string& name) {
  const Workload<P> workload = std::ranges::find(catalogue, name, &Dataset<P>::name)->load();
  const Query<P>& query = workload.queries[0];
  return Exploration<P>(workload.input, query)
      .Json(absl::StrCat("From ", query.start, " to ", query.goal, ", in the dataset ", name, "."));
}

}  // namespace hops::harness
