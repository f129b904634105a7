// Everything that hops has for one puzzle. examples/edge_list.cc fills one in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hops/datasets/dataset.h"
#include "hops/datasets/read.h"
#include "hops/harness/job.h"
#include "hops/solver.h"

namespace hops {

// The flags that say how to read the files of --dataset.
struct InputOptions {
  FileOptions reading;
  std::optional<uint32_t> max_moves;

  // Internal. These concern one of the standard puzzles.
  WordOptions words;
  std::optional<size_t> length;
  std::string word_queries;
  BoardOptions board;
  std::string board_queries;
};

namespace check {
enum class Form;
template <Puzzle P>
class Problem;
struct Report;
class Solution;
}  // namespace check

// Internal.
namespace harness {

// The puzzle as online judges pose it, for `hops check`, --check and --solution.
template <Puzzle P>
struct JudgesProblem {
  std::unique_ptr<check::Problem<P>> (*make)(check::Form);
  check::Report (*check_strategy)(const Strategy<P>&, uint64_t seed);
  check::Report (*judge)(check::Solution&, uint64_t seed);
  std::vector<Dataset<P>> datasets;  // Of the size that judges use.
};

// Calls `read`, names the file in any error that it throws, and prints the file's notes.
void ReadAndReport(TextFile& file, const std::function<void()>& read);

// The same, for a function that takes the file and returns what it holds.
auto Parse(TextFile& file, auto parse) {
  std::optional<decltype(parse(file))> parsed;
  ReadAndReport(file, [&] { parsed.emplace(parse(file)); });
  return std::move(*parsed);
}

std::string DigestOfText(std::string_view text);

// The dataset of a file that has been read. `digest` gives the digest of its workload.
template <Puzzle P>
Dataset<P> FileDataset(const std::string& path, Workload<P> workload, const InputOptions& options,
                       auto digest) {
  // Under a higher limit, "no route" may no longer be right, so the oracle is asked instead.
  if (options.max_moves > workload.max_moves) workload.answers.clear();
  workload.max_moves = options.max_moves.value_or(workload.max_moves);
  for (Answer& answer : workload.answers) {
    if (answer > workload.max_moves) answer.reset();
  }
  const auto kept = std::make_shared<const Workload<P>>(std::move(workload));
  return {.name = DatasetName(path),
          .load = [kept] { return *kept; },
          .digest = [kept, digest] { return digest(*kept); }};
}

}  // namespace harness

// Every part may be left empty.
template <Puzzle P>
struct Kit {
  std::vector<Strategy<P>> strategies = {};
  // The datasets that run unless --dataset or --generate names others.
  std::function<std::vector<Dataset<P>>(Tier)> catalogue = {};
  // For --generate=PUZZLE:SETTINGS, with the value of --seed.
  std::function<std::vector<Dataset<P>>(std::string_view settings, uint64_t seed)> generate = {};
  // For --dataset=PUZZLE:PATH. It is called before anything is timed, so bad input stops the run
  // at once. FileReader makes one.
  std::function<Dataset<P>(const std::string& path, const InputOptions&)> read = {};
  // An input's size, in place of Dataset::size, for inputs whose size only loading shows.
  std::function<uint64_t(const typename P::Input&)> size = {};

  // Internal.
  std::vector<harness::Extra<P>> extras = {};
  std::optional<harness::JudgesProblem<P>> problem = {};
  // What one query explores from one end and from both, as JSON, for the report's pictures.
  std::function<std::string()> explored = {};
};

// Makes a Kit's `read` from a function that parses a file's text. hops opens, unpacks and decodes
// the file, names the dataset after it, and applies --max-moves.
template <Puzzle P>
auto FileReader(Workload<P> (*parse)(TextFile&)) {
  return [parse](const std::string& path, const InputOptions& options) {
    TextFile file = TextFile::Open(path, options.reading);
    const auto digest = [text = harness::DigestOfText(file.text())](const Workload<P>& read) {
      return harness::DigestOfText(text + std::to_string(read.max_moves));
    };
    return harness::FileDataset(path, harness::Parse(file, parse), options, digest);
  };
}

}  // namespace hops
