// Internal. Says what is wrong with an entrant's answer, and what would have been right.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <sstream>
#include <string>
#include <vector>

#include "hops/harness/job.h"
#include "hops/harness/measure/oracle.h"
#include "hops/harness/plan/entrant.h"

namespace hops::harness {

// What an entrant said.
template <Puzzle P>
struct Reply {
  Path<P> path;
  Verdict verdict = Verdict::kOverBudget;
  uint32_t moves = 0;
  bool length_only = false;  // From an entrant that gives no path.
};

template <Puzzle P>
class AnswerChecker {
 public:
  // A right route is sought from `entrants`, which must outlive this, and then from the oracle.
  explicit AnswerChecker(const std::vector<EntrantFor<P>>& entrants) : entrants_(entrants) {}

  // Throws WrongAnswer.
  void Check(const Workload<P>& workload, const Query<P>& query, Answer right,
             const Reply<P>& reply) const {
    const std::string fault = Fault(workload, query, right, reply);
    if (!fault.empty()) Fail(workload, query, right, fault);
  }

  [[noreturn]] void Fail(const Workload<P>& workload, const Query<P>& query, Answer right,
                         const std::string& fault) const {
    std::string message = "from " + Shown(query.start) + " to " + Shown(query.goal) + ": " + fault;
    const Path<P> route = right ? RightRoute(workload, query, *right) : Path<P>();
    if (!route.empty()) message += "; a right route is";
    for (size_t i = 0; i < route.size(); ++i) {
      const bool shown = i < kShownStates / 2 || route.size() - i <= kShownStates / 2;
      if (shown || i == kShownStates / 2) message += " " + (shown ? Shown(route[i]) : "...");
    }
    throw WrongAnswer(message);
  }

 private:
  static constexpr size_t kShownStates = 100;

  static std::string Shown(const typename P::State& state) {
    std::ostringstream text;
    if constexpr (requires { text << state; }) {
      text << state;
    } else {
      text << "(a state without operator<<)";
    }
    return text.str().empty() ? "''" : text.str();
  }

  static std::string Fault(const Workload<P>& workload, const Query<P>& query, Answer right,
                           const Reply<P>& reply) {
    const auto but = [&](const std::string& claim) {
      return claim + ", but the answer is " +
             (right ? std::to_string(*right) + " moves" : "no route");
    };
    if (GaveUp(reply.verdict)) {
      return right && reply.moves > *right ? but("claimed at least " + std::to_string(reply.moves))
                                           : "";
    }
    if (reply.verdict != Verdict::kFound) return right ? but(Name(reply.verdict)) : "";
    if (right != reply.moves) return but("found " + std::to_string(reply.moves) + " moves");
    return reply.length_only || workload.is_route(workload.input, query, reply.path)
               ? ""
               : "the path is not a legal route";
  }

  // Any legal route of the right length is right, whoever found it.
  Path<P> RightRoute(const Workload<P>& workload, const Query<P>& query, uint32_t moves) const {
    Path<P> path;
    const auto finds = [&](auto search) {
      try {
        search();
        return path.size() == moves + 1 && workload.is_route(workload.input, query, path);
      } catch (const std::exception&) {
        return false;
      }
    };
    const Limits limits = {.max_moves = moves, .max_work = kDefaultBudget};
    for (const bool tuned : {true, false}) {  // The quickest first.
      for (const EntrantFor<P>& entrant : entrants_) {
        const auto search = [&] {
          entrant.prepare(workload.input, limits)->NewSearcher()->Solve(query, limits, path);
        };
        if (!entrant.is_solution && (entrant.name == "tuned") == tuned && finds(search))
          return path;
      }
    }
    if constexpr (HasOracle<P>) {
      if (finds([&] { path = datasets::NaiveRoute(workload.input, query, limits); })) return path;
    }
    return {};
  }

  const std::vector<EntrantFor<P>>& entrants_;
};

}  // namespace hops::harness
