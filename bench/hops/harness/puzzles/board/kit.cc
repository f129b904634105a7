#include "hops/harness/puzzles/board/kit.h"

#include "hops/datasets/board/generate.h"
#include "hops/datasets/board/reference.h"
#include "hops/datasets/catalogue.h"
#include "hops/datasets/sweep.h"
#include "hops/harness/puzzles/board/floor.h"
#include "hops/harness/puzzles/explored.h"
#include "hops/harness/puzzles/parts.h"

namespace hops::harness {
namespace {

Dataset<Board> ReadFile(const std::string& path, const InputOptions& options) {
  TextFile board = TextFile::Open(path, options.reading);
  Layout layout = Parse(board, [&](TextFile& file) { return ReadBoard(file, options.board); });
  const uint32_t squares = layout.squares();
  Workload<Board> workload = {std::move(layout), {{1, squares}}};
  if (!options.board_queries.empty()) {
    TextFile pairs = OpenQueries(options.board_queries, options.reading);
    ReadAndReport(pairs, [&] { workload.queries = ReadBoardQueries(pairs, workload.input); });
  }
  for (const Query<Board>& query : workload.queries) {
    workload.answers.push_back(datasets::ReferenceAnswer(workload.input, query));
  }
  Dataset<Board> dataset =
      FileDataset(path, std::move(workload), options, datasets::DigestOf<Board>);
  dataset.size = squares;
  return dataset;
}

// The board is small enough to draw, so its squares are given too.
std::string ExploreOneGame() {
  const datasets::BoardRecipe recipe = {"long", 12};
  const Layout layout = datasets::GenerateBoard(recipe);
  const Exploration<Board> exploration(layout, {1, layout.squares()});
  const auto list = [](const auto& items) { return "[" + absl::StrJoin(items, ",") + "]"; };
  std::vector<std::string> jumps;
  for (uint32_t square = 1; square <= layout.squares(); ++square) {
    if (layout.Follow(square) != square)
      jumps.push_back(list(std::array{square, layout.Follow(square)}));
  }
  return exploration.Json(
      "One game on " + datasets::AboutBoard(recipe) + ".",
      absl::StrCat(R"(,"board":{"squares":)", layout.squares(), R"(,"jumps":)", list(jumps),
                   R"(,"route":)", list(exploration.route()), ",", exploration.Members(list), "}"));
}

}  // namespace

Kit<Board> BoardKit() {
  return {.strategies = Board::Strategies(),
          .catalogue = BoardCatalogue,
          .generate = datasets::BoardSweep,
          .read = ReadFile,
          .extras = {{{"floor", "read"}, ReadBoardOnce}},
          .problem = JudgedOn<Board>(
              {JudgesDataset<Board>("classic-20", 400, "Boards of side 20, of every density.")}),
          .explored = ExploreOneGame};
}

}  // namespace hops::harness
