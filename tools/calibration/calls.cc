// Times the library's calls on one file, for commands.py. Each line has a call, its seconds and
// those of its floor: to copy the file's text or, for a query, its route.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "benchmark/benchmark.h"
#include "hops/datasets/read.h"
#include "hops/datasets/support/random.h"
#include "hops/word_graph.h"

namespace hops {
namespace {

double MedianSeconds(auto call) {
  std::array<double, 5> seconds;
  for (double& own : seconds) {
    const auto start = std::chrono::steady_clock::now();
    benchmark::DoNotOptimize(call());
    own = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(seconds);
  return seconds[seconds.size() / 2];
}

class Calls {
 public:
  explicit Calls(const char* path) : path_(path), file_(TextFile::Open(path)) {}

  // Prints the call's line, and returns its result.
  auto Time(const char* name, auto call) {
    Print(name, MedianSeconds(call), MedianSeconds([&] { return std::string(file_.text()); }));
    return call();
  }

  auto Read(const char* name, auto reader) {
    return Time(name, [&] {
      TextFile file = TextFile::Open(path_);
      return reader(file);
    });
  }

  // A query that is the only one is asked again and again; otherwise each is asked once.
  template <Puzzle P>
  void Solve(const typename P::Input& input, const std::vector<Query<P>>& queries) {
    const Strategy<P> tuned = FindStrategy<P>();
    const auto index = Time("prepare", [&] { return tuned.prepare(input, {}); });
    const auto searcher = Time("NewSearcher", [&] { return index->NewSearcher(); });
    std::vector<Path<P>> routes(std::max<size_t>(1, queries.size() / 5));
    size_t next = 0;
    const double seconds = MedianSeconds([&] {
      for (Path<P>& route : routes) searcher->Solve(queries[next++ % queries.size()], {}, route);
      return next;
    });
    const auto count = static_cast<double>(routes.size());
    Print("Solve", seconds / count, MedianSeconds([&] { return routes; }) / count);
  }

 private:
  static void Print(const char* name, double seconds, double floor) {
    std::printf("%s %g %g\n", name, seconds, floor);
  }

  const char* path_;
  TextFile file_;
};

void TimeWords(Calls& calls) {
  const WordList list = calls.Read("ReadWords", [](TextFile& file) { return ReadWords(file); });
  const Dictionary words =
      calls.Time("OfLength", [&] { return list.OfLength(list.UsualLength()); });
  datasets::Random random(1);
  std::vector<Query<Word>> queries(5000);
  for (Query<Word>& query : queries)
    query = {random.Pick(words.words()), random.Pick(words.words())};
  calls.Solve<Word>(words, queries);

  Meter meter;
  const auto graph =
      calls.Time("WordGraph", [&] { return std::make_unique<WordGraph>(words, meter); });
  calls.Time("Measure", [&] { return graph->Measure(meter); });
  const Path<Word> hardest =
      calls.Time("HardestLadder", [&] { return graph->HardestLadder(meter); });
  calls.Time("CountLadders", [&] {
    return graph->CountLadders({hardest.front(), hardest.back()}, meter);
  });
}

}  // namespace
}  // namespace hops

int main(int argc, char** argv) try {
  using namespace hops;
  if (argc != 3) throw std::invalid_argument("usage: calibration-calls word|board|rewrite FILE");
  const std::string_view puzzle = argv[1];
  Calls calls(argv[2]);
  if (puzzle == "word") {
    TimeWords(calls);
  } else if (puzzle == "board") {
    const Layout layout = calls.Read("ReadBoard", [](TextFile& file) { return ReadBoard(file); });
    calls.Solve<Board>(layout, {{1, layout.squares()}});
  } else {
    const RewritePuzzle own = calls.Read("ReadRewrite", ReadRewrite);
    calls.Solve<Rewrite>(own.rules, {own.query});
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
