#include "hops/harness/puzzles/board/kit.h"

#include "hops/datasets/board/reference.h"
#include "hops/datasets/catalogue.h"
#include "hops/datasets/sweep.h"
#include "hops/harness/puzzles/board/floor.h"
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

}  // namespace

Kit<Board> BoardKit() {
  return {.strategies = Board::Strategies(),
          .catalogue = BoardCatalogue,
          .generate = datasets::BoardSweep,
          .read = ReadFile,
          .extras = {{{"floor", "read"}, ReadBoardOnce}},
          .problem = JudgedOn<Board>(
              {JudgesDataset<Board>("classic-20", 400, "Boards of side 20, of every density.")})};
}

}  // namespace hops::harness
