// The one interface: a Strategy prepares an Index, which gives each thread a Searcher.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "hops/meter.h"
#include "hops/puzzle.h"

namespace hops {

struct Result {
  Verdict verdict = Verdict::kUnreachable;
  // With a route, its moves. Without one, what was proved: no route has fewer moves.
  uint32_t moves = 0;
  Counters counters;
  uint64_t work = 0;  // Of Limits::max_work.
};

// One thread's scratch space. It must not outlive its Index.
template <Puzzle P>
class Searcher {
 public:
  virtual ~Searcher() = default;

  // Leaves a shortest route in `path`, or nothing. Running out of memory is kOverBudget. Throws
  // std::invalid_argument if the query does not fit the input.
  Result Solve(const Query<P>& query, const Limits& limits, Path<P>& path) {
    Meter meter(limits);
    path.clear();
    Verdict verdict = {};
    if (const auto stop = Attempt([&] { verdict = Search(query, meter, path); })) verdict = *stop;
    if (verdict == Verdict::kFound && !path.empty()) {
      const auto moves = static_cast<uint32_t>(path.size() - 1);
      if (moves <= limits.max_moves) return {verdict, moves, meter.counters(), meter.work()};
      verdict = Verdict::kNoneWithinMoves;
    }
    if (verdict == Verdict::kNoneWithinMoves) meter.ProveAtLeast(limits.max_moves + 1);
    path.clear();
    return {verdict, meter.at_least(), meter.counters(), meter.work()};
  }

 private:
  virtual Verdict Search(const Query<P>& query, Meter& meter, Path<P>& path) = 0;
};

// Immutable, and shared between threads. It must not outlive its input.
template <Puzzle P>
class Index {
 public:
  virtual ~Index() = default;
  virtual std::unique_ptr<Searcher<P>> NewSearcher() const = 0;
  // Memory that a C library holds. What comes from operator new is measured, not declared.
  virtual size_t ForeignBytes() const { return 0; }
};

namespace internal {

// Whether the file that includes this one is compiled with optimisation.
#ifdef __OPTIMIZE__
constexpr bool kOptimised = true;
#else
constexpr bool kOptimised = false;
#endif

// What MakeStrategy learns from an algorithm's class.
struct Traits {
  bool breadth_first = false;
  bool two_ended = false;
  std::string_view counts = {};
  bool has_scratch = true;  // Whether a searcher holds memory, and so takes time to make.
  std::optional<bool> optimised = {};
};

// An algorithm's preparation in two steps, so that strategies with one `build` can share its
// result.
template <Puzzle P>
struct Parts {
  std::shared_ptr<const void> (*build)(const typename P::Input&, const Limits&) = nullptr;
  std::unique_ptr<Index<P>> (*wrap)(const typename P::Input&,
                                    std::shared_ptr<const void>) = nullptr;
  Traits traits = {};
};

}  // namespace internal

// Makes an Index from an input, and throws Stopped at a limit. Any such function converts to it.
template <Puzzle P>
class Preparer {
  using Function =
      std::function<std::unique_ptr<Index<P>>(const typename P::Input&, const Limits&)>;

 public:
  Preparer() = default;
  template <class F>
  requires(!std::is_same_v<F, Preparer> && std::is_convertible_v<F, Function>) Preparer(F function)
      : function_(std::move(function)) {}

  std::unique_ptr<Index<P>> operator()(const typename P::Input& input, const Limits& limits) const {
    return parts_.build ? parts_.wrap(input, parts_.build(input, limits))
                        : function_(input, limits);
  }

  // Internal. Only MakeStrategy's has a `build` and a `wrap`.
  explicit Preparer(const internal::Parts<P>& parts) : parts_(parts) {}
  const internal::Parts<P>& parts() const { return parts_; }

 private:
  Function function_;
  internal::Parts<P> parts_;
};

template <Puzzle P>
struct Strategy {
  std::string name;
  std::string parent;  // Empty for a strategy that derives from none.
  std::string change;  // What it changes from its parent.
  Preparer<P> prepare;
};

namespace internal {

template <Puzzle P, class Algorithm>
class IndexFor final : public Index<P> {
 public:
  using Prepared = typename Algorithm::Prepared;

  IndexFor(const typename P::Input& input, std::shared_ptr<const void> prepared)
      : input_(input), prepared_(std::static_pointer_cast<const Prepared>(std::move(prepared))) {}

  std::unique_ptr<Searcher<P>> NewSearcher() const override {
    return std::make_unique<Adapter>(*this);
  }

  size_t ForeignBytes() const override {
    if constexpr (requires { prepared_->ForeignBytes(); }) return prepared_->ForeignBytes();
    return 0;
  }

 private:
  class Adapter final : public Searcher<P> {
   public:
    explicit Adapter(const IndexFor& index) : input_(index.input_), algorithm_(*index.prepared_) {}

   private:
    Verdict Search(const Query<P>& query, Meter& meter, Path<P>& path) override {
      if constexpr (requires { P::Validate(input_, query); }) P::Validate(input_, query);
      if (query.start != query.goal) return algorithm_.Search(query, meter, path);
      path.push_back(query.start);
      return Verdict::kFound;
    }

    const typename P::Input& input_;
    Algorithm algorithm_;
  };

  const typename P::Input& input_;
  std::shared_ptr<const Prepared> prepared_;
};

template <class Prepared, class Input>
std::shared_ptr<const void> Build(const Input& input, const Limits& limits) {
  Meter meter(limits);
  return std::make_shared<Prepared>(input, meter);
}

}  // namespace internal

// Makes a strategy of a class of this form:
//
//   struct Algorithm {
//     struct Prepared { Prepared(const P::Input&, Meter&); };  // The index.
//     explicit Algorithm(const Prepared&);                     // One thread's scratch space.
//     Verdict Search(const Query<P>&, Meter&, Path<P>&);
//   };
//
// Search gets a valid query whose start is not its goal, and an empty path. It may ignore
// Limits::max_moves: a longer route is turned into kNoneWithinMoves.
//
// The class may declare any of these static constants. With one of the first two, a race can
// estimate the strategy where it is too slow to wait for.
//
// - kBreadthFirst: true if it expands, and counts, the states of breadth-first search.
// - kTwoEnded: true if it grows the smaller of two breadth-first frontiers, level by level.
// - kCounts: what its work counters count if not states, such as "label entries".
template <Puzzle P, class Algorithm>
Strategy<P> MakeStrategy(std::string name, std::string parent, std::string change) {
  using Input = typename P::Input;
  internal::Parts<P> parts = {
      internal::Build<typename Algorithm::Prepared, Input>,
      [](const Input& input, std::shared_ptr<const void> prepared) -> std::unique_ptr<Index<P>> {
        return std::make_unique<internal::IndexFor<P, Algorithm>>(input, std::move(prepared));
      },
      {.has_scratch = !std::is_trivially_destructible_v<Algorithm>,
       .optimised = internal::kOptimised}};
  parts.traits.breadth_first = requires { requires Algorithm::kBreadthFirst; };
  parts.traits.two_ended = requires { requires Algorithm::kTwoEnded; };
  if constexpr (requires { Algorithm::kCounts; }) parts.traits.counts = Algorithm::kCounts;
  return {std::move(name), std::move(parent), std::move(change), Preparer<P>(parts)};
}

// One of a puzzle's own strategies. Throws std::invalid_argument if there is none of that name.
template <Puzzle P>
Strategy<P> FindStrategy(std::string_view name = "tuned") {
  for (Strategy<P>& strategy : P::Strategies()) {
    if (strategy.name == name) return std::move(strategy);
  }
  throw std::invalid_argument("no " + std::string(P::kName) + " strategy is named '" +
                              std::string(name) + "'");
}

}  // namespace hops
