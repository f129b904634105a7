// Internal. A race's two kinds of trial: queries on one input, and whole instances.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <random>
#include <span>
#include <utility>
#include <vector>

#include "hops/harness/measure/answer_checker.h"
#include "hops/harness/measure/fixture.h"
#include "hops/harness/measure/oracle.h"

namespace hops::harness {

template <Puzzle P>
struct SearcherFor final : AnySearcher {
  explicit SearcherFor(std::unique_ptr<Searcher<P>> made) : searcher(std::move(made)) {}
  std::unique_ptr<Searcher<P>> searcher;
};

template <class T>
[[gnu::always_inline]] inline void Fetch(const T* items, size_t count) {
  for (size_t at = 0; count > 0 && at < count * sizeof(T) + 64; at += 64)
    __builtin_prefetch(reinterpret_cast<const char*>(items) + at);
}

// Keeps the replies of one turn while the clock runs. Their paths' memory is reused.
template <Puzzle P>
class Replies {
 public:
  explicit Replies(const std::vector<EntrantFor<P>>& entrants)
      : entrants_(entrants), checker_(entrants) {
    Reserve(0);
  }

  // Makes room for this many, so that keeping them is neither timed nor counted as allocation.
  void Reserve(size_t replies) {
    while (slots_.size() <= replies) slots_.emplace_back().path.reserve(kUsualMoves);
  }

  // Adds its work to `outcome`. Without a right answer, the reply is not kept.
  void Solve(Searcher<P>& searcher, const Workload<P>& workload, const Query<P>& query,
             const Answer* answer, const Turn& turn, Outcome& outcome) {
    const Limits limits = {.max_moves = workload.max_moves,
                           .max_work = turn.max_work - outcome.work,
                           .observer = turn.observer};
    const Result result = searcher.Solve(query, limits, slots_[used_].path);
    Keep(result, entrants_[turn.entrant].length_only, workload, query, answer, outcome);
  }

  // The same for a result that is known already.
  void Keep(const Result& result, bool length_only, const Workload<P>& workload,
            const Query<P>& query, const Answer* answer, Outcome& outcome) {
    Slot& slot = slots_[used_];
    slot.verdict = result.verdict;
    slot.moves = result.moves;
    slot.length_only = length_only;
    slot.workload = &workload;
    slot.query = &query;
    slot.answer = answer;
    if (answer != nullptr && ++used_ == slots_.size()) slots_.emplace_back();
    outcome.finished = !GaveUp(result.verdict);
    outcome.counters += result.counters;
    outcome.work += result.work;
  }

  // Fetches the slot after the next. A program of the user's would reuse one path, which stays
  // warm.
  [[gnu::always_inline]] void FetchAhead() const {
    if (used_ == 0 || used_ + 2 >= slots_.size()) return;
    Fetch(&slots_[used_ + 2], 1);
    const size_t states = slots_[used_ - 1].path.size();  // The next is likely to have as many.
    Fetch(slots_[used_ + 1].path.data(), std::min(states, 2 * kUsualMoves));
  }

  void Check() {
    for (Slot& slot : std::span(slots_).first(std::exchange(used_, 0))) {
      checker_.Check(*slot.workload, *slot.query, *slot.answer, slot);
      slot.path.clear();  // Or the next entrant would be timed doing it.
    }
  }

 private:
  static constexpr size_t kUsualMoves = 32;

  struct Slot : Reply<P> {
    const Workload<P>* workload = nullptr;
    const Query<P>* query = nullptr;
    const Answer* answer = nullptr;
  };

  const std::vector<EntrantFor<P>>& entrants_;
  AnswerChecker<P> checker_;
  std::vector<Slot> slots_;  // One more than are used.
  size_t used_ = 0;
};

template <Puzzle P>
class QueryTrials final : public Trials {
 public:
  QueryTrials(const Workload<P>& workload, const std::vector<EntrantFor<P>>& entrants,
              uint64_t budget, uint64_t seed, size_t most)
      : workload_(workload), entrants_(entrants), replies_(entrants), budget_(budget) {
    if (workload.fresh.draw) {
      for (Query<P>& query : workload.fresh.draw(workload.input, seed, most + most / kShare)) {
        trials_.push_back({std::move(query)});
      }
    }
    if (trials_.empty()) {
      for (size_t i = 0; i < workload.queries.size(); ++i) {
        trials_.push_back({workload.queries[i], workload.answers[i], true});
      }
      std::shuffle(trials_.begin(), trials_.end(), std::mt19937_64(seed));
    }
    // The last queries are set aside for practice, unless they are too few to spare.
    const size_t spare = trials_.size() < kShare * kShare ? 0 : trials_.size() / (kShare + 1);
    distinct_ = trials_.size() - spare;
    practice_ = std::span(trials_).last(spare == 0 ? trials_.size() : spare);
  }

  bool prepare_included() const override { return false; }
  size_t distinct() const override { return distinct_; }

  void Load(std::span<const size_t> trials) override {
    replies_.Reserve(trials.size());
    for (const size_t number : trials) {
      Trial& trial = Numbered(number);
      if (!std::exchange(trial.answered, true)) {
        trial.answer = RightAnswer(workload_, trial.query, budget_);
      }
    }
  }

  Outcome Run(const Turn& turn, size_t trial) override {
    const Trial& chosen = Numbered(trial);
    Outcome outcome = Solve(turn, chosen.query, &chosen.answer);
    outcome.trial = trial;
    return outcome;
  }

  void Expect(size_t trial) override {
    Fetch(&Numbered(trial), 1);
    replies_.FetchAhead();
  }

  void Check() override { replies_.Check(); }

  Outcome Practise(const Turn& turn, size_t number) override {
    return Solve(turn, practice_[number % practice_.size()].query, nullptr);
  }

  std::vector<SweptTrial> Sweep(uint64_t seed) override {
    if (!workload_.fresh.sweep || workload_.max_moves != kNoMoveLimit) return {};
    std::vector<SweptTrial> added;
    for (auto& [query, counters] : workload_.fresh.sweep(workload_.input, seed)) {
      added.push_back({kFirstSwept + swept_.size(), counters});
      swept_.push_back({std::move(query)});
    }
    return added;
  }

 private:
  static constexpr size_t kShare = 6;  // Trials for each query of practice.
  static constexpr size_t kFirstSwept = SIZE_MAX / 2;

  struct Trial {
    Query<P> query;
    Answer answer = {};
    bool answered = false;
  };

  Trial& Numbered(size_t number) {
    if (number < distinct_) return trials_[number];
    return number < kFirstSwept ? trials_[number % distinct_] : swept_[number - kFirstSwept];
  }

  Outcome Solve(const Turn& turn, const Query<P>& query, const Answer* answer) {
    Outcome outcome = {.queries = 1};
    Searcher<P>& searcher = *static_cast<SearcherFor<P>*>(turn.searcher)->searcher;
    std::optional<Replies<P>> apart;  // The others fill theirs while this query is paused.
    if (turn.observer != nullptr) apart.emplace(entrants_);
    (apart ? *apart : replies_).Solve(searcher, workload_, query, answer, turn, outcome);
    if (apart) apart->Check();
    return outcome;
  }

  const Workload<P>& workload_;
  const std::vector<EntrantFor<P>>& entrants_;
  Replies<P> replies_;
  uint64_t budget_;
  std::vector<Trial> trials_;
  std::vector<Trial> swept_;
  size_t distinct_;
  std::span<const Trial> practice_;
};

template <Puzzle P>
class InstanceTrials final : public Trials {
 public:
  using Instance = std::function<Workload<P>(uint64_t)>;

  // Without `instance`, every trial is the workload itself. `distinct` of them differ.
  InstanceTrials(std::shared_ptr<const Workload<P>> workload, Instance instance, size_t distinct,
                 const std::vector<EntrantFor<P>>& entrants, uint64_t budget, uint64_t seed)
      : workload_(std::move(workload)),
        instance_(std::move(instance)),
        distinct_(distinct),
        beside_solution_(std::ranges::any_of(entrants, &Entrant::is_solution)),
        entrants_(entrants),
        replies_(entrants),
        budget_(budget),
        first_seed_(std::mt19937_64(seed)()) {}

  bool prepare_included() const override { return true; }
  size_t distinct() const override { return distinct_; }

  void Load(std::span<const size_t> trials) override {
    replies_.Reserve(trials.size());
    spent_.reserve(trials.size());
    loaded_.clear();
    for (const size_t trial : trials) {
      loaded_[trial] = instance_ ? std::make_shared<const Workload<P>>(
                                       WithAnswers(instance_(first_seed_ + trial), budget_))
                                 : workload_;
    }
  }

  Outcome Run(const Turn& turn, size_t trial) override {
    Outcome outcome = Solve(turn, *loaded_.at(trial), true);
    outcome.trial = trial;
    return outcome;
  }

  void Check() override {
    spent_.clear();
    replies_.Check();
  }

  Outcome Practise(const Turn& turn, size_t) override {
    const Outcome outcome = Solve(turn, *workload_, false);
    spent_.clear();
    return outcome;
  }

  std::vector<SweptTrial> Sweep(uint64_t) override { return {}; }

 private:
  struct Prepared {
    std::unique_ptr<Index<P>> index;
    std::unique_ptr<Searcher<P>> searcher;
  };

  Outcome Solve(const Turn& turn, const Workload<P>& workload, bool checked) {
    Outcome outcome = {.queries = workload.queries.size()};
    const EntrantFor<P>& entrant = entrants_[turn.entrant];
    const auto answer = [&](size_t i) { return checked ? &workload.answers[i] : nullptr; };
    if (entrant.is_solution) {  // Its instances have one query.
      const SolutionReply reply = entrant.ask(workload, workload.queries[0]);
      outcome.seconds = reply.seconds;
      replies_.Keep(reply.result, true, workload, workload.queries[0], answer(0), outcome);
      return outcome;
    }
    Prepared& prepared = spent_.emplace_back();
    const auto began = std::chrono::steady_clock::now();
    outcome.finished = !Attempt([&] {
      prepared.index = entrant.prepare(workload.input, {.max_work = turn.max_work});
      prepared.searcher = prepared.index->NewSearcher();
    });
    outcome.prepare_seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    for (size_t i = 0; i < workload.queries.size() && outcome.finished; ++i) {
      replies_.Solve(*prepared.searcher, workload, workload.queries[i], answer(i), turn, outcome);
      outcome.finished &= outcome.work <= turn.max_work;
    }
    if (beside_solution_) spent_.clear();
    return outcome;
  }

  std::shared_ptr<const Workload<P>> workload_;
  Instance instance_;
  size_t distinct_;
  bool beside_solution_;
  const std::vector<EntrantFor<P>>& entrants_;
  Replies<P> replies_;
  uint64_t budget_;
  uint64_t first_seed_;
  std::map<size_t, std::shared_ptr<const Workload<P>>> loaded_;
  std::vector<Prepared> spent_;  // Freeing an index is not timed, except beside a solution.
};

}  // namespace hops::harness
