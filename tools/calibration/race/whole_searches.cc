// The truth that a race's estimates are checked against: a plain loop of whole searches.
// Usage: calibration-whole LIST LENGTH SECONDS STRATEGY...
// Prints each strategy's mean seconds for a query, after giving each about SECONDS.
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "hops/datasets/read.h"
#include "hops/datasets/word/workload.h"
#include "hops/harness/measure/heap.h"
#include "hops/support/stopwatch.h"

namespace {

using hops::Word;

constexpr size_t kQueries = 12'000;  // For the mean states of a query.
constexpr int kRounds = 10;

class Loop {
 public:
  Loop(const std::string& name, const hops::Dictionary& words)
      : index_(hops::FindStrategy<Word>(name).prepare(words, {})),
        searcher_(index_->NewSearcher()) {}

  // Goes on with the queries until it has had `seconds` in all, or has answered them all.
  void RunUntil(double seconds, const std::vector<hops::Query<Word>>& queries) {
    const hops::Stopwatch watch;
    while (answered_ < queries.size() && seconds_ + watch.Wall() < seconds)
      states_ +=
          static_cast<double>(searcher_->Solve(queries[answered_++], {}, path_).counters.expanded);
    seconds_ += watch.Seconds();
  }

  double seconds_a_state() const { return seconds_ / states_; }
  double states_a_query() const { return states_ / static_cast<double>(answered_); }

 private:
  std::unique_ptr<hops::Index<Word>> index_;
  std::unique_ptr<hops::Searcher<Word>> searcher_;
  hops::Path<Word> path_;
  size_t answered_ = 0;
  double seconds_ = 0;
  double states_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc < 5) return 2;
  hops::harness::ConfigureHeap();
  hops::TextFile file = hops::TextFile::Open(argv[1]);
  const auto workload = hops::datasets::WordWorkload(
      hops::ReadWords(file, {.letters_only = true}).OfLength(std::stoul(argv[2])),
      hops::datasets::Pairs::kFar, 1);
  const auto queries = workload.fresh.draw(workload.input, 12345, kQueries);
  const std::vector<std::string> names(argv + 4, argv + argc);

  std::vector<Loop> loops;
  loops.reserve(names.size());
  for (const std::string& name : names) loops.emplace_back(name, workload.input);
  for (int round = 1; round <= kRounds; ++round) {
    for (Loop& loop : loops) loop.RunUntil(std::stod(argv[3]) * round / kRounds, queries);
  }
  // A slow strategy's few queries are scaled to all of them by the states that they expanded.
  Loop one_end("csr", workload.input);
  Loop both_ends("bidirectional_csr", workload.input);
  for (Loop* loop : {&one_end, &both_ends}) loop->RunUntil(1e9, queries);
  for (size_t i = 0; i < names.size(); ++i) {
    const Loop& model = names[i].find("bidirectional") == std::string::npos ? one_end : both_ends;
    std::cout << names[i] << ' ' << loops[i].seconds_a_state() * model.states_a_query() << '\n';
  }
}
