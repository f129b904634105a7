#include "hops/harness/puzzles/rewrite/kit.h"

#include "hops/datasets/catalogue.h"
#include "hops/datasets/rewrite/reference.h"
#include "hops/datasets/sweep.h"
#include "hops/harness/puzzles/explored.h"
#include "hops/harness/puzzles/parts.h"

namespace hops::harness {
namespace {

Dataset<Rewrite> ReadFile(const std::string& path, const InputOptions& options) {
  const uint32_t max_moves = options.max_moves.value_or(Rewrite::kDefaultMaxMoves);
  const auto parse = [&](TextFile& file) -> Workload<Rewrite> {
    RewritePuzzle puzzle = ReadRewrite(file);
    const Answer answer = datasets::ReferenceAnswer(puzzle.rules, puzzle.query, max_moves);
    return {std::move(puzzle.rules), {puzzle.query}, {answer}, max_moves};
  };
  TextFile file(read::NameOf(path), read::LoadBytes(path, read::kRewritePipe), options.reading);
  Dataset<Rewrite> dataset =
      FileDataset(path, Parse(file, parse), options, datasets::DigestOf<Rewrite>);
  dataset.size = max_moves;
  return dataset;
}

}  // namespace

Kit<Rewrite> RewriteKit() {
  return {
      .strategies = Rewrite::Strategies(),
      .catalogue = RewriteCatalogue,
      .generate = datasets::RewriteSweep,
      .read = ReadFile,
      .problem = JudgedOn<Rewrite>({JudgesDataset<Rewrite>(
          "classic-10", 10, "Up to six rules on strings of 12 letters, ten moves apart.")}),
      .explored = [] { return ExploreFirstQuery(RewriteCatalogue(Tier::kHeadline), "mixed-6"); }};
}

}  // namespace hops::harness
