// `bench` with deliberately wrong strategies, each wrong in its own way, and some that are odd.
#include <chrono>
#include <iostream>
#include <set>
#include <stdexcept>
#include <thread>

#include "hops/harness/sets.h"
#include "hops/word/plain.h"

namespace {

using hops::Verdict;
using hops::Word;

enum class Fault {
  kNone,
  kDetour,
  kIllegalMove,
  kNoRoute,
  kNoPath,
  kNowAndThen,
  kFalseBound,
  kThrows,
  kSleeps,
  kSpy1,
  kSpy2
};

template <Fault kFault>
class Faulty {
 public:
  struct Prepared {
    Prepared(const hops::Dictionary& dictionary, hops::Meter&)
        : index(hops::FindStrategy<Word>().prepare(dictionary, {})) {}
    std::unique_ptr<hops::Index<Word>> index;
  };

  explicit Faulty(const Prepared& prepared) : right_(prepared.index->NewSearcher()) {}

  Verdict Search(const hops::Query<Word>& query, hops::Meter& meter, hops::Path<Word>& path) {
    const Verdict verdict = right_->Solve(query, {}, path).verdict;
    // Never the first pass over the queries, and seldom the last.
    if (kFault == Fault::kDetour || (kFault == Fault::kNowAndThen && ++calls_ == 100)) {
      path.insert(path.end(), {path[path.size() - 2], query.goal});
    }
    if (kFault == Fault::kIllegalMove && path.size() > 2) path[1][0] = '?';
    if (kFault == Fault::kNoRoute) return Verdict::kUnreachable;
    if (kFault == Fault::kNoPath) path.clear();
    if (kFault == Fault::kThrows) throw std::logic_error("a bug");
    if (kFault == Fault::kSleeps) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (kFault >= Fault::kSpy1) {
      std::cerr << (kFault == Fault::kSpy1 ? "spy1 " : "spy2 ") + query.start + query.goal + "\n";
    }
    if (kFault != Fault::kFalseBound) return verdict;
    meter.ProveAtLeast(1000);
    return Verdict::kOverBudget;
  }

 private:
  std::unique_ptr<hops::Searcher<Word>> right_;
  int calls_ = 0;
};

// It is slow enough to be paused, and says that it searches as `plain` does.
struct SlowAndWrong : hops::word::PlainSearch {
  using PlainSearch::PlainSearch;

  Verdict Search(const hops::Query<Word>& query, hops::Meter& meter, hops::Path<Word>& path) const {
    const Verdict verdict = PlainSearch::Search(query, meter, path);
    path.insert(path.end(), {path[path.size() - 2], query.goal});
    return verdict;
  }
};

// It cannot find a word that has an e.
struct LossySet : std::set<std::string> {
  auto find(const std::string& word) const {
    return word.find('e') == word.npos ? set::find(word) : end();
  }
};

template <Fault kFault>
void Add(hops::Suite& suite, const char* name) {
  suite.AddStrategy(hops::MakeStrategy<Word, Faulty<kFault>>(name, "tuned", "is wrong"));
}

}  // namespace

int main(int argc, char** argv) {
  hops::Suite suite = hops::Suite::Standard();
  Add<Fault::kNone>(suite, "sound");
  Add<Fault::kNone>(suite, "csr");  // It takes the place of the standard one.
  Add<Fault::kDetour>(suite, "detour");
  Add<Fault::kIllegalMove>(suite, "illegal_move");
  Add<Fault::kNoRoute>(suite, "no_route");
  Add<Fault::kNoPath>(suite, "no_path");
  Add<Fault::kNowAndThen>(suite, "now_and_then");
  Add<Fault::kFalseBound>(suite, "false_bound");
  Add<Fault::kThrows>(suite, "throws");
  Add<Fault::kSleeps>(suite, "sleeps");
  Add<Fault::kSpy1>(suite, "spy1");
  Add<Fault::kSpy2>(suite, "spy2");
  suite.AddStrategy(hops::MakeStrategy<Word, SlowAndWrong>("paused", "plain", "is wrong"));
  hops::AddContainer<Word, LossySet>(suite, "lossy");
  return suite.Run(argc, argv);
}
