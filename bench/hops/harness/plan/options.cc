#include "hops/harness/plan/options.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include "hops/datasets/text/arguments.h"
#include "hops/datasets/text/flags.h"
#include "hops/datasets/text/message.h"
#include "hops/harness/plan/library_flags.h"

namespace hops::harness {
namespace {

using Names = std::vector<std::string>;

constexpr char kSummary[] =
    "Ranks shortest-path strategies. Benchmarks are named PUZZLE/PHASE/DATASET/STRATEGY, and\n"
    "--benchmark_filter=REGEX chooses them, such as word, word/race or 'board/.*-1000/'.";
constexpr char kFooter[] =
    "Exit status: 0, 1 for a wrong answer, 2 for bad usage or input or a filter that matches "
    "nothing.\n\nGoogle Benchmark's flags (here --benchmark_min_time defaults to 0.05 seconds, "
    "0.02 in tier smoke):";

constexpr unsigned kMaxThreads = 1024;

const Names& TierNames() {
  static const Names names = {"smoke", "standard", "large", "headline"};
  return names;
}

size_t Choose(std::string_view kind, const std::string& typed, const Names& names) {
  const auto found = std::find(names.begin(), names.end(), typed);
  if (found == names.end()) throw std::invalid_argument(text::UnknownName(kind, typed, names));
  return found - names.begin();
}

Source ParseSource(const std::string& value, const Names& puzzles, const std::string& usage) {
  const size_t colon = value.find(':');
  if (colon == std::string::npos || colon + 1 == value.size()) {
    throw std::invalid_argument(usage + ", not " + text::Quote(value));
  }
  return {puzzles[Choose("puzzle", value.substr(0, colon), puzzles)], value.substr(colon + 1)};
}

Shard ParseShard(const std::string& value) {
  const size_t slash = value.find('/');
  if (slash == std::string::npos) {
    throw std::invalid_argument("--shard takes I/N, such as 1/3, not " + text::Quote(value));
  }
  const auto count =
      static_cast<uint32_t>(text::ParseNumber("--shard", value.substr(slash + 1), 1, 10'000));
  return {static_cast<uint32_t>(text::ParseNumber("--shard", value.substr(0, slash), 1, count)),
          count};
}

void Define(text::Flags& app, Options& options, const Names& puzzles) {
  using Value = const std::string&;
  Selection& selection = options.selection;
  InputOptions& input = selection.input;
  const auto choose_tier = [&](Value v) {
    selection.tier = static_cast<Tier>(Choose("tier", v, TierNames()));
    options.tier_given = true;
  };
  if (const char* const inherited = std::getenv("HOPS_TIER")) choose_tier(inherited);
  app.Each("--tier", "NAME", "smoke, headline (the default), standard or large", choose_tier);
  app.Each(
      "--margin", "PERCENT", "Race until speed-ups are within this (default 10)", [&](Value v) {
        const std::string percent = v.ends_with('%') ? v.substr(0, v.size() - 1) : v;
        options.margin = static_cast<double>(text::ParseNumber("--margin", percent, 1, 100)) / 100;
      });
  app.Each("--dataset", "PUZZLE:FILE", "Your own file in place of the catalogue; repeatable",
           [&](Value v) {
             selection.files.push_back(
                 ParseSource(v, puzzles, "--dataset takes PUZZLE:FILE, such as word:words.txt"));
           });
  app.Each(
      "--generate", "PUZZLE:KEY=VALUE,...",
      "Generated inputs in place of the catalogue; one key may be a list or a range", [&](Value v) {
        selection.generated.push_back(ParseSource(
            v, puzzles, "--generate takes PUZZLE:KEY=VALUE,..., such as word:words=20k,degree=6"));
      });
  app.Each("--solution", "[PUZZLE:]FILE", "Check and race your own solution; repeatable",
           [&](Value v) {
             const std::string prefix = v.substr(0, v.find(':'));
             const bool named = prefix != v && std::ranges::count(puzzles, prefix) > 0;
             options.solutions.push_back(named ? Source{prefix, v.substr(prefix.size() + 1)}
                                               : Source{"", v});
           });
  app.Switch("--check", options.check,
             "Time nothing: try the strategies on edge cases and random inputs");
  app.Each("--baseline", "NAME", "The strategy that a race's speed-ups are over (default plain)",
           [&](Value v) { options.baseline = v; });
  app.Each("--seed", "N", "For a race's work and for --generate (default 1)",
           [&](Value v) { selection.seed = text::ParseNumber("--seed", v); });
  app.Each("--queries", "FILE", "For your word list or board: START GOAL a line",
           [&](Value v) { input.word_queries = v; });
  app.Each("--length", "L", "For your word list (default 5, else the commonest)",
           [&](Value v) { input.length = text::ParseNumber("--length", v, 1); });
  app.Switch("--letters-only", input.words.letters_only,
             "For your word list: skip entries such as don't");
  app.Each("--format", "NAME", "For your files: their format, in place of a guess",
           [&](Value v) { input.reading.format = v; });
  app.Each("--column", "N", "For your table of words: their column, from 1",
           [&](Value v) { input.reading.column = text::ParseNumber("--column", v, 1); });
  app.Each("--encoding", "NAME", "For your files: their encoding, such as CP1251",
           [&](Value v) { input.reading.encoding = v; });
  app.Each("--squares", "N", "For your board: its size, if it is a list of jumps", [&](Value v) {
    input.board.squares = text::ParseNumber("--squares", v, 1, Layout::kMaxSquares);
  });
  app.Each("--die", "N", "For your board: the die's faces", [&](Value v) {
    input.board.die = text::ParseNumber("--die", v, 1, Layout::kMaxSquares);
  });
  app.Each(
      "--max-moves", "N", "For your files (default 10 for rewrite, else no limit)",
      [&](Value v) { input.max_moves = text::ParseNumber("--max-moves", v, 0, kNoMoveLimit - 1); });
  app.Each("--budget", "WORK",
           "Work allowed a preparation, a pass or a trial, such as 20G, or none", [&](Value v) {
             options.budget = v == "none" ? kNoWorkLimit : text::ParseCount("--budget", v, 1);
           });
  app.Each("--threads", "N", "The batch and stats phases run on 1 thread and on N (default 2)",
           [&](Value v) { options.threads = text::ParseNumber("--threads", v, 1, kMaxThreads); });
  app.Each("--shard", "I/N", "Run the Ith of N parts of the work, I from 1",
           [&](Value v) { options.shard = ParseShard(v); });
}

// Refuses a flag that no file of --dataset would heed.
void RefuseIdleFlags(const Selection& selection) {
  const InputOptions& input = selection.input;
  const auto lacks = [&](std::string_view puzzle) {
    return std::ranges::count(selection.files, puzzle, &Source::puzzle) == 0;
  };
  const auto refuse = [](bool idle, const char* message) {
    if (idle) throw std::invalid_argument(message);
  };
  refuse(lacks("board") && (input.board.squares || input.board.die != BoardOptions().die),
         "--squares and --die need --dataset=board:FILE");
  refuse(lacks("word") && (input.length || input.words.letters_only),
         "--length and --letters-only need --dataset=word:FILE");
  refuse(lacks("word") && lacks("board") && !input.word_queries.empty(),
         "--queries needs --dataset=word:FILE or --dataset=board:FILE");
  refuse(selection.files.empty() && input.max_moves, "--max-moves needs --dataset=PUZZLE:FILE");
  refuse(lacks("word") && input.reading.column > 0, "--column needs --dataset=word:FILE");
  refuse(selection.files.empty() && !(input.reading.format + input.reading.encoding).empty(),
         "--format and --encoding need --dataset=PUZZLE:FILE");
}

}  // namespace

const char* Name(Tier tier) { return TierNames()[static_cast<size_t>(tier)].c_str(); }

Options ParseOptions(int argc, char** argv, const Kits& kits) {
  Names puzzles;
  for (const auto& kit : kits) puzzles.push_back(kit->puzzle());
  Options options;
  text::Flags app("bench", kSummary, kFooter);
  Define(app, options, puzzles);
  const Names flags = app.names();
  // CLI11 would take the next argument for the value.
  for (const std::string& flag : flags) {
    if (std::find(argv, argv + argc, flag + "=") != argv + argc) {
      throw std::invalid_argument(flag + " needs a value");
    }
  }
  auto [help, rest] = app.Parse({argv + 1, argv + argc});
  if (!help.empty()) {
    std::fputs(help.c_str(), stdout);
    benchmark::PrintDefaultHelp();
    std::exit(0);
  }
  Selection& selection = options.selection;
  RefuseIdleFlags(selection);
  // The file of --queries belongs to the word list if there is one, and otherwise to the board.
  if (std::ranges::count(selection.files, Word::kName, &Source::puzzle) == 0) {
    std::swap(selection.input.word_queries, selection.input.board_queries);
  }

  rest.insert(rest.begin(), argv[0]);
  InitializeLibrary(std::move(rest), flags, options);
  return options;
}

}  // namespace hops::harness
