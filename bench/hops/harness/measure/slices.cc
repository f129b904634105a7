#include "hops/harness/measure/slices.h"

#include <algorithm>
#include <utility>

#include "hops/harness/measure/heap.h"
#include "hops/support/stopwatch.h"

namespace hops::harness {
namespace {

// A search should finish, so that its answer is checked. It may be this much dearer than planned.
constexpr double kLeeway = 1.3;
constexpr double kEnough = 0.8;          // Of the stint's states. After that, no search begins.
constexpr double kLeastSeconds = 0.025;  // Shorter slices would run on cold caches.
constexpr double kChancesToPause = 20;   // In a slice.

}  // namespace

Slices::Slices(Trials& trials, std::vector<size_t> numbers, std::unique_ptr<AnySearcher> searcher,
               const Stint& stint, const Pace& pace, uint64_t budget, EntrantRecord& entrant)
    : trials_(trials),
      numbers_(std::move(numbers)),
      searcher_(std::move(searcher)),
      stint_(stint),
      pace_(pace),
      budget_(budget),
      entrant_(entrant),
      a_block_(static_cast<size_t>(std::clamp<double>(
          stint.states * pace.state_seconds / kBlocksALap / kLeastSeconds, 1, kRounds))) {
  outcomes_.reserve(numbers_.size());
  entrant.picked = true;
  work = pace.WorkIn(seconds_each() / kChancesToPause);
}

double Slices::seconds_each() const {
  return stint_.states * pace_.state_seconds / static_cast<double>(kBlocksALap * a_block_);
}

void Slices::Search() {
  for (const size_t number : numbers_) {
    const double left = kLeeway * stint_.states - static_cast<double>(before_);
    const uint64_t cut =
        budget_ == kNoWorkLimit ? budget_ : pace_.WorkIn(left * pace_.state_seconds);
    const Turn turn = {entrant_.entrant->number, searcher_.get(), std::min(cut, budget_), this};
    const Outcome& outcome = outcomes_.emplace_back(trials_.Run(turn, number));
    states_ = std::max(states_, before_ += outcome.counters.expanded);
    entrant_.over_budget = !outcome.finished && !(cut < budget_ && outcome.work > cut);
    if (entrant_.over_budget || static_cast<double>(before_) >= kEnough * stint_.states) return;
  }
}

void Slices::Observe(const Counters& counters) {
  if (std::this_thread::get_id() != thread_) return;  // A strategy may pass its limits on.
  states_ = std::max(states_, before_ + counters.expanded);
  const size_t planned = kBlocksALap * a_block_;
  const double due = stint_.states * static_cast<double>(slices_) / static_cast<double>(planned);
  if (slices_ < planned && static_cast<double>(states_) >= due) fiber_.Pause();
}

void Slices::Take(size_t block) {
  ++slices_;
  const uint64_t states = states_;
  const uint64_t allocations = Allocations();
  const Stopwatch watch;
  fiber_.Resume();
  MergeFreedBlocks();
  const double seconds = watch.Seconds();
  allocations_ += Allocations() - allocations;
  seconds_ += seconds;
  entrant_.slices.push_back({.block = block,
                             .seconds = seconds,
                             .outcome = {.counters = {.expanded = states_ - states}}});
  if (!ended()) return;

  entrant_.dealt += outcomes_.size();
  for (const Outcome& outcome : outcomes_) {
    const double share = static_cast<double>(outcome.counters.expanded + 1) /
                         static_cast<double>(before_ + outcomes_.size());
    entrant_.samples.push_back({.block = block,
                                .seconds = share * seconds_,
                                .outcome = outcome,
                                .allocations = std::exchange(allocations_, 0),
                                .sliced = true});
  }
}

}  // namespace hops::harness
