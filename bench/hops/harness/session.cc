#include "hops/harness/session.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <fstream>
#include <iostream>

#include "hops/datasets/text/message.h"
#include "hops/harness/measure/container_race.h"
#include "hops/harness/measure/heap.h"
#include "hops/harness/measure/loop_timer.h"
#include "hops/harness/measure/race.h"
#include "hops/harness/show/console.h"
#include "hops/harness/show/context.h"
#include "hops/harness/show/progress.h"
#include "hops/harness/show/reporter.h"
#include "hops/harness/standings/standings.h"

namespace hops::harness {
namespace {

constexpr int64_t kLargeBytes = int64_t{1} << 30;

bool SameInput(const Group& a, const Group& b) {
  return a.puzzle == b.puzzle && a.lineup == b.lineup && !a.dataset.shared_input.empty() &&
         a.dataset.shared_input == b.dataset.shared_input && a.dataset.budget == b.dataset.budget;
}

// Holds one dataset and its indexes at a time.
class Session {
 public:
  Session(const Options& options, Results& results) : options_(options), results_(results) {}

  // Google Benchmark calls this at least once for each repetition of a row.
  void Run(const Group& group, const Row& row, benchmark::State& state) {
    if (std::exchange(row_, &row) != &row) timer_.reset();
    if (group_ != &group) Load(group);
    Figures().Report(fixture_.get(), state);
    if (!fixture_) return Fail(load_error_, 2, state);
    const bool raced = row.kind == Row::Kind::kRace;
    const Progress progress(raced ? "racing " + group.key() : row.FullName());
    const std::string failure = FailureOf([&] { raced ? ReportRace(state) : ReportLoop(state); });
    if (!failure.empty()) Fail(failure, 1, state);
  }

  // Freeing gigabytes of small blocks takes seconds, which the end of the process saves.
  void AbandonLargeIndexes() {
    if (!indexes_ || indexes_->Bytes() < kLargeBytes) return;
    [[maybe_unused]] static const Indexes* const volatile kept = new Indexes(*indexes_);
  }

  int status() const { return status_; }

 private:
  void Load(const Group& group) {
    if (group_ == nullptr || !SameInput(*group_, group)) {
      indexes_.emplace(group.entrants);
      preparation_rows_.clear();
      fixture_.reset();
      SettleHeap();
    }
    group_ = &group;
    try {
      const Progress progress("loading " + group.key());
      // The last dataset lives until now, since the next may borrow its input.
      fixture_ = group.dataset.load(group.lineup, group.dataset.budget, 1);
    } catch (const std::exception& error) {
      fixture_.reset();
      load_error_ = error.what();
    }
    SettleHeap();
  }

  // The timings of an earlier row that ran the very same preparation on the same input, if any.
  const std::vector<Timing>* EarlierTimings() {
    if (row_->kind != Row::Kind::kPrepare) return nullptr;
    const Entrant& entrant = group_->entrants[row_->number];
    const bool like_first =
        !entrant.traits.has_scratch && !group_->entrants[entrant.index_kind].traits.has_scratch;
    const size_t preparation = like_first ? entrant.index_kind : entrant.number;
    const Row* const first = preparation_rows_.try_emplace(preparation, row_).first->second;
    return first == row_ ? nullptr : results_.TimingsOf(first->FullName());
  }

  void ReportLoop(benchmark::State& state) {
    if (!timer_) timer_.emplace(*group_, *row_, *fixture_, *indexes_);
    const std::vector<Timing>* const earlier = EarlierTimings();
    if (earlier != nullptr) ReportTiming((*earlier)[repetitions_[row_]++ % earlier->size()], state);
    (earlier != nullptr ? timer_->IndexFigures() : timer_->Time(state)).Report(&*fixture_, state);
  }

  // The first of a dataset's race rows runs every repetition of the race for them all.
  void ReportRace(benchmark::State& state) {
    const auto [race, first] = races_.try_emplace(group_);
    try {
      const auto excess = [&](const Record& record) {
        return ExcessWidths(*group_, record, options_.margin);
      };
      if (first) {
        race->second =
            DecideStandings(*group_, group_->of_containers()
                                         ? RaceContainers(*group_, *fixture_, options_)
                                         : Race(*group_, *fixture_, *indexes_, options_, excess));
      }
    } catch (const std::exception& error) {
      load_error_ = error.what();
    }
    if (race->second.empty()) return Fail(load_error_, 2, state);
    const Standings& standings = race->second.at(repetitions_[row_]++);
    // A baseline that has no row must not fail unseen.
    if (const std::string& failure = standings.at(group_->baseline).failure; !failure.empty()) {
      Note(group_->NameOf(group_->race_phase(), group_->entrants[group_->baseline].name), failure,
           1);
    }
    const auto& [counters, failure] = standings.at(row_->number);
    if (!failure.empty()) return Fail(failure, 1, state);
    for (const auto& [name, value] : counters) state.counters[name] = value;
    const double seconds = counters.at("query_ns") * 1e-9;
    ReportTiming({seconds, seconds, std::max(1.0, counters.at("queries"))}, state);
  }

  void Fail(const std::string& cause, int status, benchmark::State& state) {
    state.SkipWithError(text::Printable(cause).c_str());
    Note(row_->FullName(), cause, status);
  }

  void Note(const std::string& row, const std::string& cause, int status) {
    if (results_.Fail(row)) std::cerr << "bench: " << row << ": " << text::Printable(cause) << '\n';
    if (status_ != 1) status_ = status;
  }

  const Options& options_;
  Results& results_;
  const Group* group_ = nullptr;
  const Row* row_ = nullptr;
  std::unique_ptr<Fixture> fixture_;  // Null if group_ did not load.
  std::string load_error_;
  std::optional<Indexes> indexes_;
  std::optional<LoopTimer> timer_;  // Of row_.
  // For each preparation of the current input, the row that timed it.
  std::map<size_t, const Row*> preparation_rows_;
  std::map<const Group*, std::vector<Standings>> races_;  // By repetition.
  std::map<const Row*, size_t> repetitions_;              // How many each row has reported.
  int status_ = 0;
};

}  // namespace

int RunPlan(const Plan& plan, const Options& options, const FileBuild& caller) {
  ConfigureHeap();
  Results results;
  Reporter display = Reporter::ForDisplay(plan, options, results);
  Session session(options, results);
  auto unshown = plan.groups.begin();
  const auto finished = [&](const Group& group) {
    return std::ranges::all_of(group.rows,
                               [&](const Row& row) { return results.Find(row.FullName()); });
  };
  for (const Group& group : plan.groups) {
    for (const Row& row : group.rows) {
      auto* const registered =
          benchmark::RegisterBenchmark(row.name.c_str(), [&](benchmark::State& state) {
            // Without the library's table, nothing else would show that the run goes on.
            while (display.hides_rows() && &*unshown != &group && finished(*unshown))
              PrintGroup(*unshown++, results, std::cout);
            session.Run(group, row, state);
          });
      if (row.threads > 0) registered->ArgName("threads")->Arg(row.threads)->UseRealTime();
    }
  }
  const bool shows = display.is_console() && !options.only_listing;
  if (shows) PrintForecast(plan, options, std::cerr);
  if (!options.only_listing) AddContext(plan, options, caller);
  std::optional<Reporter> file;
  const auto unwritable = [&] { return std::runtime_error("could not write " + options.out_file); };
  if (!options.out_file.empty()) {
    // The library would exit with status 1, which here means a wrong answer.
    if (!std::ofstream(options.out_file, std::ios::app)) throw unwritable();
    file.emplace(Reporter::ForFile(options));
  }
  // The plan has applied the filter already.
  benchmark::RunSpecifiedBenchmarks(&display, file ? &*file : nullptr, "all");
  if (shows) {
    while (unshown != plan.groups.end()) PrintGroup(*unshown++, results, std::cout);
    PrintEnding(plan, results, std::cout);
  }
  benchmark::Shutdown();
  if (!std::cout.flush()) throw std::runtime_error("could not write to standard output");
  if (file && !file->written()) throw unwritable();
  session.AbandonLargeIndexes();
  return session.status();
}

}  // namespace hops::harness
