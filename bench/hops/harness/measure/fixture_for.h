// Internal. Implements Fixture for the puzzle P.
#pragma once

#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "hops/harness/kit.h"
#include "hops/harness/measure/answer_sheet.h"
#include "hops/harness/measure/fixture.h"
#include "hops/harness/measure/oracle.h"
#include "hops/harness/measure/trials.h"

namespace hops::harness {

template <Puzzle P>
class FixtureFor final : public Fixture {
 public:
  // Loads the dataset. The kit and the entrants must outlive this.
  FixtureFor(const Dataset<P>& dataset, const Kit<P>& kit,
             const std::vector<EntrantFor<P>>& entrants, uint64_t budget)
      : kit_(kit),
        entrants_(entrants),
        workload_(std::make_shared<const Workload<P>>(WithAnswers(dataset.load(), budget))),
        instance_(dataset.instance),
        size_(kit.size ? kit.size(workload_->input) : dataset.size),
        budget_(budget) {
    for (const EntrantFor<P>& entrant : entrants) {
      if (entrant.is_solution) entrant.admit(*workload_);
    }
  }

  std::unique_ptr<AnyIndex> Prepare(size_t entrant, const Limits& limits,
                                    const AnyIndex* sibling) const override {
    auto held = std::make_unique<HeldIndex>();
    const auto* const shared = static_cast<const HeldIndex*>(sibling);
    held->workload = shared != nullptr ? shared->workload : workload_;
    const typename P::Input& input = held->workload->input;
    const Preparer<P>& prepare = entrants_[entrant].prepare;
    if (const internal::Parts<P>& parts = prepare.parts(); parts.build != nullptr) {
      held->prepared = shared != nullptr ? shared->prepared : parts.build(input, limits);
      held->index = parts.wrap(input, held->prepared);
    } else {
      held->index = prepare(input, limits);
    }
    return held;
  }

  Job Queries(std::shared_ptr<const AnyIndex> index) const override {
    struct Pass {
      std::shared_ptr<const HeldIndex> held;
      std::unique_ptr<Searcher<P>> searcher;
      AnswerSheet<P> sheet;
    };
    const auto held = std::static_pointer_cast<const HeldIndex>(std::move(index));
    const auto pass =
        std::make_shared<Pass>(Pass{held, held->index->NewSearcher(), AnswerSheet<P>(*workload_)});
    return {[pass, count = queries()](Meter& meter) {
              for (size_t i = 0; i < count; ++i) pass->sheet.Solve(i, *pass->searcher, meter);
            },
            [pass, this] { pass->sheet.Check(entrants_); }, queries(),
            [pass](Meter& meter) {
              pass->sheet.Solve(pass->sheet.Heaviest(), *pass->held->index->NewSearcher(), meter);
            }};
  }

  Job ExtraJob(size_t extra, const Limits& limits) const override {
    return kit_.extras[extra].make(*workload_, limits);
  }

  // A trial includes preparation wherever an index would serve only one query or instance.
  std::unique_ptr<Trials> NewTrials(uint64_t seed, size_t most) const override {
    const size_t distinct = instance_ || workload_->fresh.draw ? SIZE_MAX : queries();
    if (std::ranges::any_of(entrants_, &Entrant::is_solution)) {
      return std::make_unique<InstanceTrials<P>>(
          std::make_shared<const Workload<P>>(OneQuery(0)),
          [this](uint64_t trial) { return OneQuery(trial); }, distinct, entrants_, budget_, seed);
    }
    if (instance_ || distinct == 1) {
      return std::make_unique<InstanceTrials<P>>(workload_, instance_, distinct, entrants_, budget_,
                                                 seed);
    }
    return std::make_unique<QueryTrials<P>>(*workload_, entrants_, budget_, seed, most);
  }

  size_t queries() const override { return workload_->queries.size(); }
  uint64_t size() const override { return size_; }

 private:
  // A solution prepares its input anew for every query. To be fair to it, each trial of its race is
  // therefore an instance with a single query, which `seed` chooses.
  Workload<P> OneQuery(uint64_t seed) const {
    Workload<P> one = instance_ ? WithAnswers(instance_(seed), budget_) : *workload_;
    const size_t chosen = seed % one.queries.size();
    one.queries = {Query<P>(one.queries[chosen])};
    one.answers = {Answer(one.answers[chosen])};
    if (!one.fresh.draw) return one;
    for (const Query<P>& fresh : one.fresh.draw(one.input, seed, 1)) {
      one.queries = {fresh};
      one.answers = {RightAnswer(one, fresh, budget_)};
    }
    return one;
  }

  // An index together with what it refers to.
  struct HeldIndex final : AnyIndex {
    size_t ForeignBytes() const override { return index->ForeignBytes(); }
    std::unique_ptr<AnySearcher> NewSearcher() const override {
      return std::make_unique<SearcherFor<P>>(index->NewSearcher());
    }

    std::shared_ptr<const Workload<P>> workload;
    std::shared_ptr<const void> prepared;
    std::unique_ptr<Index<P>> index;
  };

  const Kit<P>& kit_;
  const std::vector<EntrantFor<P>>& entrants_;
  std::shared_ptr<const Workload<P>> workload_;
  std::function<Workload<P>(uint64_t)> instance_;
  uint64_t size_;
  uint64_t budget_;
};

}  // namespace hops::harness
