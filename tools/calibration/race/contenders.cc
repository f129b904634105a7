// `bench` with strategies whose true speed-ups are known.
#include <memory>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "hops/harness/suite.h"
#include "hops/search.h"

namespace {

using hops::Word;

// `tuned` on an index of its own. With every tenth query it may also answer an older one, which has
// long left the nearer caches.
template <bool kMoreWork>
class Twin {
 public:
  struct Prepared {
    Prepared(const hops::Dictionary& dictionary, hops::Meter&)
        : index(hops::FindStrategy<Word>("tuned").prepare(dictionary, {})) {}
    std::unique_ptr<hops::Index<Word>> index;
  };

  explicit Twin(const Prepared& prepared) : tuned_(prepared.index->NewSearcher()) {}

  hops::Verdict Search(const hops::Query<Word>& query, hops::Meter& meter, hops::Path<Word>& path) {
    if (kMoreWork && ++calls_ % 10 == 0) {
      earlier_.push_back(query);
      tuned_->Solve(earlier_[earlier_.size() / 2], {}, path);
    }
    const hops::Result result = tuned_->Solve(query, {}, path);
    meter.Include(result.counters, result.work);
    return result.verdict;
  }

 private:
  std::unique_ptr<hops::Searcher<Word>> tuned_;
  std::vector<hops::Query<Word>> earlier_;
  size_t calls_ = 0;
};

template <hops::Puzzle P>
void AddStockTable(hops::Suite& suite) {
  suite.AddStrategy(hops::MakeStrategy<P, hops::Bfs<P, absl::flat_hash_set<typename P::State>>>(
      "stock", "flat_hash", "Abseil's table without the guard against running out of memory"));
}

}  // namespace

int main(int argc, char** argv) {
  hops::Suite suite = hops::Suite::Standard();
  suite.AddStrategy(hops::MakeStrategy<Word, Twin<false>>("twin", "tuned", "nothing"));
  suite.AddStrategy(hops::MakeStrategy<Word, Twin<true>>("more_work", "tuned", "10% more work"));
  AddStockTable<Word>(suite);
  AddStockTable<hops::Board>(suite);
  AddStockTable<hops::Rewrite>(suite);
  return suite.Run(argc, argv);
}
