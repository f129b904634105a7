#include "hops/harness/run/solutions.h"

#include <algorithm>
#include <iostream>
#include <stdexcept>
#include <utility>

#include "hops/check/judge.h"
#include "hops/check/solution.h"
#include "hops/datasets/read/strings.h"
#include "hops/datasets/support/digest.h"
#include "hops/datasets/sweep.h"
#include "hops/datasets/text/message.h"
#include "hops/harness/suite.h"

namespace hops::harness {
namespace {

constexpr uint64_t kMostMoves = 10'000'000;
constexpr double kLeastSeconds = 1e-9;

template <Puzzle P>
struct Entry {
  std::shared_ptr<check::Solution> solution;
  std::unique_ptr<check::Problem<P>> problem;
  double seconds = 0;  // Of all its calls.
};

template <Puzzle P>
class SolutionSearcher final : public Searcher<P> {
 public:
  SolutionSearcher(Entry<P>& entry, const typename P::Input& input)
      : entry_(entry), input_(input) {}

 private:
  // The path holds only its length.
  Verdict Search(const Query<P>& query, Meter&, Path<P>& path) override {
    const check::Problem<P>& problem = *entry_.problem;
    path.assign(1, query.start);
    if (query.start == query.goal) return Verdict::kFound;
    const check::Reply reply = entry_.solution->Ask(problem.ClassicInput({input_, query}));
    if (reply.fault && reply.fault->kind == check::Fault::kTimedOut) {
      entry_.seconds += check::SolutionLimits().seconds;
      return Verdict::kOverBudget;
    }
    if (reply.fault) throw std::runtime_error(reply.fault->cause);
    entry_.seconds += std::max(reply.seconds, kLeastSeconds);
    if (reply.answer == problem.ClassicAnswer(std::nullopt)) return Verdict::kUnreachable;
    const uint64_t moves =
        read::WholeNumber(reply.answer).value_or(UINT64_MAX) - std::stoul(problem.ClassicAnswer(0));
    if (moves > kMostMoves) throw WrongAnswer("it answered " + text::Quote(reply.answer));
    path.resize(moves + 1);
    return Verdict::kFound;
  }

  Entry<P>& entry_;
  const typename P::Input& input_;
};

template <Puzzle P>
class SolutionIndex final : public Index<P> {
 public:
  SolutionIndex(Entry<P>& entry, const typename P::Input& input) : entry_(entry), input_(input) {}

  std::unique_ptr<Searcher<P>> NewSearcher() const override {
    return std::make_unique<SolutionSearcher<P>>(entry_, input_);
  }

 private:
  Entry<P>& entry_;
  const typename P::Input& input_;
};

template <Puzzle P>
Dataset<P> ClassicDataset(const char* name, uint64_t size, const char* about) {
  const auto instance = [](uint64_t seed) -> Workload<P> {
    datasets::Random random(seed);
    check::Case<P> own =
        check::ProblemOf<P>(check::Form::kProgram)->Large(random, check::kLargeSteps - 1);
    return {std::move(own.input), {own.query}, {}, own.max_moves};
  };
  return {.name = name,
          .load = [instance] { return instance(1); },
          .digest = [instance] { return datasets::DigestOf(instance(1)); },
          .size = size,
          .instance = instance,
          .about = about};
}

std::vector<Dataset<Word>> ClassicDatasets(Word) {
  std::vector<Dataset<Word>> all;
  for (const std::string words : {"500", "5000"}) {
    all.push_back(datasets::WordSweep("words=" + words, 1).at(0));
    all.back().name = "classic-" + words;
  }
  return all;
}

std::vector<Dataset<Board>> ClassicDatasets(Board) {
  return {ClassicDataset<Board>("classic-20", 400, "Boards of side 20, of every density.")};
}

std::vector<Dataset<Rewrite>> ClassicDatasets(Rewrite) {
  return {ClassicDataset<Rewrite>("classic-10", 10,
                                  "Up to six rules on strings of 12 letters, ten moves apart.")};
}

// Leaves it only its race, and makes it refuse to load if the solution cannot be asked about it.
template <Puzzle P>
void Restrict(Dataset<P>& dataset, const std::shared_ptr<Entry<P>>& entry) {
  dataset.phases = {"race"};
  dataset.load = [entry, load = dataset.load] {
    Workload<P> workload = load();
    check::Case<P> own = {workload.input, {}, workload.max_moves};
    for (const Query<P>& query : workload.queries) {
      own.query = query;
      const std::string misfit = entry->problem->Misfit(own);
      if (!misfit.empty()) throw std::invalid_argument("is no input for --solution: " + misfit);
    }
    return workload;
  };
}

template <Puzzle P>
void Enter(ContestFor<P>& contest, const std::string& name,
           const std::shared_ptr<check::Solution>& solution, const bool& classic) {
  const auto entry =
      std::make_shared<Entry<P>>(Entry<P>{solution, check::ProblemOf<P>(solution->form())});
  contest.Add({.name = name,
               .parent = "",
               .change = "your own solution: " + solution->FormName(),
               .prepare = [entry](const typename P::Input& input,
                                  const Limits&) -> std::unique_ptr<Index<P>> {
                 return std::make_unique<SolutionIndex<P>>(*entry, input);
               },
               .race_only = true,
               .solution_clock = [entry] { return entry->seconds; }});

  const auto restricted = [entry](std::vector<Dataset<P>> all) {
    for (Dataset<P>& dataset : all) Restrict(dataset, entry);
    return all;
  };
  contest.added = restricted(contest.added);
  contest.catalogue = [restricted, &classic, own = contest.catalogue](Tier tier) {
    return restricted(classic || !own ? ClassicDatasets(P()) : own(tier));
  };
  if (contest.read) {
    contest.read = [restricted, own = contest.read](const std::string& path, const Selection& how) {
      return restricted({own(path, how)}).front();
    };
  }
  if (contest.generate) {
    contest.generate = [restricted, own = contest.generate](const std::string& text,
                                                            uint64_t seed) {
      return restricted(own(text, seed));
    };
  }
}

template <Puzzle P>
ContestFor<P>* Find(const std::vector<std::unique_ptr<Contest>>& contests) {
  for (const auto& contest : contests) {
    if (auto* const own = dynamic_cast<ContestFor<P>*>(contest.get())) return own;
  }
  return nullptr;
}

}  // namespace

Solutions::Solutions(const std::vector<std::unique_ptr<Contest>>& contests,
                     const Options& options) {
  for (const Source& file : options.solutions) {
    const auto solution = std::make_shared<check::Solution>(
        check::ReadSource(file.text, file.puzzle), check::SolutionLimits());
    const check::Report report = check::Judge(*solution, options.selection.seed);
    for (const std::string& note : solution->notes()) {
      std::cerr << "bench: " << text::Printable(file.text) << ": " << note << '\n';
    }
    (options.check ? std::cout : std::cerr) << report.Describe(file.text);
    all_right_ &= !report.failure;
    check::ForEachPuzzle([&]<class P>(P) {
      if (solution->puzzle() != P::kName) return;
      if (Find<P>(contests_) == nullptr) {
        const ContestFor<P>* const own = Find<P>(contests);
        contests_.push_back(std::make_unique<ContestFor<P>>(own ? *own : ContestFor<P>()));
      }
      Enter(*Find<P>(contests_), DatasetName(file.text), solution, classic_);
    });
  }
}

Plan Solutions::MakePlan(const Options& options, const std::string& filter) {
  try {
    return harness::MakePlan(contests_, options, filter);
  } catch (const NothingMatches&) {
    classic_ = false;
    return harness::MakePlan(contests_, options, filter);
  }
}

}  // namespace hops::harness
