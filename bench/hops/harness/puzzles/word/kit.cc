#include "hops/harness/puzzles/word/kit.h"

#include <algorithm>

#include "hops/datasets/catalogue.h"
#include "hops/datasets/read/guess.h"
#include "hops/datasets/sweep.h"
#include "hops/datasets/text/message.h"
#include "hops/datasets/word/workload.h"
#include "hops/harness/puzzles/explored.h"
#include "hops/harness/puzzles/parts.h"
#include "hops/harness/puzzles/word/batches.h"
#include "hops/harness/puzzles/word/floor.h"
#include "hops/harness/puzzles/word/stats.h"
#include "hops/support/utf8.h"
#include "hops/word_graph.h"

namespace hops::harness {
namespace {

// One benchmark has one dictionary, so its queries have one length.
std::vector<Query<Word>> QueriesOfOneLength(TextFile& file, std::optional<size_t> length) {
  std::vector<Query<Word>> queries = ReadWordQueries(file);
  const size_t letters = length.value_or(utf8::Length(queries[0].start));
  const size_t others = std::erase_if(
      queries, [&](const Query<Word>& query) { return utf8::Length(query.start) != letters; });
  if (others > 0 && !length) file.Fail(0, "the queries differ in length; choose one with --length");
  if (queries.empty()) file.Fail(0, "no query has " + text::Counted(letters, "letter"));
  if (others > 0) file.Note(0, "skipped " + text::Counted(others, "line") + " of another length");
  return queries;
}

Workload<Word> ReadWordWorkload(TextFile& file, const InputOptions& options) {
  const WordList list = ReadWords(file, options.words);
  std::vector<Query<Word>> queries;
  if (!options.word_queries.empty()) {
    TextFile pairs = OpenQueries(options.word_queries, options.reading);
    ReadAndReport(pairs, [&] { queries = QueriesOfOneLength(pairs, options.length); });
  }
  const size_t length = queries.empty() ? options.length.value_or(list.UsualLength())
                                        : utf8::Length(queries[0].start);
  if (list.Count(length) == 0) file.Fail(0, "no word has " + text::Counted(length, "letter"));
  Dictionary dictionary = list.OfLength(length);
  file.Note(0, "using " + text::Counted(dictionary.words().size(), "word") + " of " +
                   text::Counted(length, "letter"));
  const auto fits = [&](const Query<Word>& query) { return read::Fits(dictionary, query); };
  if (!file.doubts().empty() && !queries.empty() && std::ranges::none_of(queries, fits)) {
    file.Fail(0, read::MisfitMessage(queries[0], file.doubts()));
  }
  if (!queries.empty()) return datasets::WordWorkload(std::move(dictionary), std::move(queries));
  return datasets::WordWorkload(std::move(dictionary), datasets::Pairs::kFar,
                                datasets::kRealListQueries);
}

Dataset<Word> ReadFile(const std::string& path, const InputOptions& options) {
  TextFile list = TextFile::Open(path, options.reading);
  const auto parse = [&](TextFile& file) { return ReadWordWorkload(file, options); };
  Dataset<Word> dataset = FileDataset(path, Parse(list, parse), options, datasets::DigestOf<Word>);
  dataset.budget = datasets::kRealListBudget;
  dataset.phases.insert(dataset.phases.end(), {"batch", "stats"});
  return dataset;
}

Dataset<Word> JudgesWords(const std::string& words) {
  Dataset<Word> dataset = datasets::WordSweep("words=" + words, 1).at(0);
  dataset.name = "classic-" + words;
  return dataset;
}

std::vector<uint64_t> Distances(const Dictionary& dictionary, Meter& meter) {
  return WordGraph(dictionary, meter).Distances(meter);
}

Path<Word> HardestLadder(const Dictionary& dictionary, Meter& meter) {
  return WordGraph(dictionary, meter).HardestLadder(meter);
}

}  // namespace

Kit<Word> WordKit() {
  return {.strategies = Word::Strategies(),
          .catalogue = WordCatalogue,
          .generate = datasets::WordSweep,
          .read = ReadFile,
          .size = [](const Dictionary& dictionary) { return dictionary.words().size(); },
          .extras = {{{"floor", "stream"}, StreamArcs},
                     {{"batch", "tuned", true}, QueryBatch},
                     {{"batch", "prepare_tuned", true}, ThreadedPreparation},
                     {{"batch", "parallel_loop", true}, ParallelLoop},
                     DistancesExtra("tuned", true, Distances),
                     DiameterExtra("tuned", HardestLadder)},
          .problem = JudgedOn<Word>({JudgesWords("500"), JudgesWords("5000")}),
          .explored =
              [] { return ExploreFirstQuery(WordCatalogue(Tier::kHeadline), "sparse-far-10k"); }};
}

}  // namespace hops::harness
