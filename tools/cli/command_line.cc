#include <algorithm>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "hops/datasets/read/limits.h"
#include "hops/datasets/settings/settings.h"
#include "hops/datasets/text/arguments.h"
#include "hops/datasets/text/flags.h"
#include "hops/datasets/text/message.h"
#include "hops/harness/puzzles/all.h"

namespace hops::cli {
namespace {

using Names = std::vector<std::string>;

constexpr unsigned kMaxThreads = 1'024;

// One command's options.
class Parser {
 public:
  Parser(const std::string& name, const std::string& summary)
      : name_("hops " + name), flags_(name_, summary) {}

  Options options;

  void Flag(const std::string& name, bool& value, const std::string& help) {
    flags_.Switch(name, value, help);
  }

  void Value(const std::string& name, const std::string& type, const std::string& help,
             const std::function<void(const std::string&)>& take) {
    flags_.Last(name, type, help, take);
  }

  void Text(const std::string& name, const std::string& type, std::optional<std::string>& value,
            const std::string& help) {
    Value(name, type, help, [&value](const std::string& text) { value = text; });
  }

  template <class T>
  void Number(const std::string& name, T& value, uint32_t least, uint32_t most,
              const std::string& help) {
    Value(name, "N", help, [=, &value](const std::string& text) {
      const std::string first_name = name.substr(0, name.find(','));
      value = static_cast<uint32_t>(text::ParseCount(first_name, text, least, most));
    });
  }

  void Choice(const std::string& kind, std::string& value, const Names& names) {
    const std::string list = absl::StrJoin(names, ", ");
    const std::string help = value.empty() ? list : list + " (default " + value + ")";
    Value("--" + kind, "NAME", help, [=, &value](const auto& text) {
      if (std::find(names.begin(), names.end(), text) == names.end()) {
        throw std::invalid_argument(text::UnknownName(kind, text, names) + " There are: " + list);
      }
      value = text;
    });
  }

  void Parse(const Names& arguments) {
    text::Flags::Parsed parsed = flags_.Parse(arguments);
    options.help = parsed.help;
    RefuseExtras(std::move(parsed.extras));
  }

 private:
  void RefuseExtras(Names extras) const {
    std::erase(extras, "--");
    for (const std::string& extra : extras) {
      if (extra.size() < 2 || extra[0] != '-') continue;
      throw std::invalid_argument(
          text::UnknownName("option", extra.substr(0, extra.find('=')), flags_.names()));
    }
    if (!extras.empty()) {
      throw std::invalid_argument("unexpected argument " + text::Quote(extras[0]) + "; see '" +
                                  name_ + " --help'");
    }
  }

  std::string name_;
  text::Flags flags_;
};

void AddLimits(Parser& parser) {
  Options& options = parser.options;
  parser.Value(
      "--max-memory", "SIZE", "Stop at this much memory (default 4G, or half of all)",
      [&](const auto& text) { options.max_memory = text::ParseSize("--max-memory", text); });
  parser.Value("--timeout", "SECONDS", "Stop after this long",
               [&](const auto& text) { options.timeout = text::ParseSeconds("--timeout", text); });
  parser.Flag("-q,--quiet", options.quiet, "Print no notes");
}

void AddAnalysis(Parser& parser) {
  FileOptions& reading = parser.options.reading;
  parser.Value("--format", "NAME", "The file's format, in place of a guess",
               [&](const auto& text) { reading.format = text; });
  parser.Value("--encoding", "NAME", "The file's encoding, such as CP1251",
               [&](const auto& text) { reading.encoding = text; });
  parser.Flag("--json", parser.options.json, "Print one JSON object a line");
  parser.Number("--threads", parser.options.threads, 1, kMaxThreads, "Threads to use (default 1)");
  AddLimits(parser);
}

template <Puzzle P>
void AddSearch(Parser& parser, const std::string& default_moves) {
  Names names;
  for (const Strategy<P>& strategy : P::Strategies()) names.push_back(strategy.name);
  parser.Choice("strategy", parser.options.strategy, names);
  parser.Number("--max-moves", parser.options.max_moves, 0, kNoMoveLimit - 1,
                "The longest route to look for (default " + default_moves + ")");
  parser.Flag("--judge", parser.options.judge, "Print the classic answer alone");
  AddAnalysis(parser);
}

void AddDictionary(Parser& parser) {
  Options& options = parser.options;
  parser.Text("--dict", "FILE", options.file, "The word list (default: the system's)");
  parser.Number("--column", options.reading.column, 1, 1'000'000,
                "The words' column in a table, from 1");
  parser.Flag("--keep-case", options.words.keep_case, "Tell capitals from small letters");
  parser.Flag("--letters-only", options.words.letters_only, "Skip entries such as don't");
}

void DefineWord(Parser& parser) {
  Options& options = parser.options;
  parser.Text("START", "", options.start, "The first word");
  parser.Text("GOAL", "", options.goal, "The last word");
  parser.Text("--queries", "FILE", options.queries, "Answer each line's START GOAL, in order");
  AddDictionary(parser);
  parser.Flag("--goal-in-dict", options.goal_in_dict, "Demand that the goal is listed");
  parser.Flag("--count", options.count, "Count the shortest ladders");
  parser.Flag("--all", options.all, "List the shortest ladders");
  AddSearch<Word>(parser, "any");
}

void DefineBoard(Parser& parser) {
  Options& options = parser.options;
  parser.Text("FILE", "", options.file, "A matrix or a list of jumps; - is standard input");
  parser.Text("--queries", "FILE", options.queries, "Answer each line's START GOAL, in order");
  parser.Number("--squares", options.board.squares, 1, Layout::kMaxSquares,
                "The last square, for a list of jumps");
  parser.Number("--die", options.board.die, 1, Layout::kMaxSquares, "The die's faces (default 6)");
  AddSearch<Board>(parser, "any");
}

void DefineRewrite(Parser& parser) {
  parser.Text("FILE", "", parser.options.file, "START GOAL, then the rules; - is standard input");
  parser.options.max_moves = Rewrite::kDefaultMaxMoves;
  AddSearch<Rewrite>(parser, std::to_string(Rewrite::kDefaultMaxMoves));
}

void DefineCheck(Parser& parser) {
  Options& options = parser.options;
  check::SolutionLimits& limits = options.solution_limits;
  parser.Text("FILE", "", options.file, "C++, Python or an executable; this is no sandbox");
  Names puzzles;
  harness::ForEachKit([&]<class P>(const Kit<P>& kit) {
    if (kit.problem) puzzles.emplace_back(P::kName);
  });
  parser.Choice("puzzle", options.puzzle, puzzles);
  parser.Value("--seed", "N", "Chooses the random inputs (default 1)",
               [&](const auto& text) { options.seed = text::ParseNumber("--seed", text); });
  parser.Value("--timeout", "SECONDS", "The solution's CPU time for one input (default 5)",
               [&](const auto& text) { limits.seconds = text::ParseSeconds("--timeout", text); });
  parser.Value("--max-memory", "SIZE", "The solution's memory (default 1G)",
               [&](const auto& text) { limits.memory = text::ParseSize("--max-memory", text); });
  parser.Text("--save", "FILE", options.save, "Write a failing input to this file");
  parser.Flag("--json", options.json, "Print the verdict as JSON");
  parser.Flag("-q,--quiet", options.quiet, "Print no notes");
}

void DefineStats(Parser& parser) {
  AddDictionary(parser);
  parser.Number("--length", parser.options.length, 1, read::kMaxWordLetters,
                "The words' length (default 5, else the commonest)");
  parser.Flag("--distances", parser.options.distances, "Count the pairs at each distance");
  AddAnalysis(parser);
}

void DefineList(Parser& parser) {
  parser.Flag("--json", parser.options.json, "Print the names as JSON");
}

template <const datasets::Generator& (*kGenerator)()>
void DefineGenerate(Parser& parser) {
  const datasets::Generator& generator = kGenerator();
  datasets::Settings& settings = parser.options.settings;
  settings = generator.Defaults();
  parser.Choice("family", settings.family, generator.families);
  for (const datasets::Key& key : generator.keys) {
    if (key.help.empty()) continue;
    parser.Value(
        "--" + absl::StrJoin(key.names, ",--"), key.placeholder, key.help,
        [&](const auto& text) { settings.*key.member = key.Parse("--" + key.names[0], text); });
  }
  AddLimits(parser);
}

struct Command {
  std::string name;
  std::string arguments;
  std::string summary;
  void (*define)(Parser&);
  void (*run)(Session&);
};

std::vector<Command> Commands() {
  return {
      {"word", "START GOAL", "Find a shortest word ladder", DefineWord, SolveWords},
      {"board", "FILE", "Win snakes and ladders in the fewest moves", DefineBoard, SolveBoard},
      {"rewrite", "FILE", "Rewrite a string in the fewest moves", DefineRewrite, SolveRewrite},
      {"check", "FILE", "Test a solution of your own", DefineCheck, CheckSolution},
      {"stats", "", "Measure a dictionary's graph", DefineStats, PrintStats},
      {"generate word", "", "Print a seeded dictionary", DefineGenerate<datasets::WordGenerator>,
       GenerateWords},
      {"generate board", "", "Print a seeded board", DefineGenerate<datasets::BoardGenerator>,
       GenerateBoard},
      {"generate rewrite", "", "Print a seeded puzzle", DefineGenerate<datasets::RewriteGenerator>,
       GenerateRewrite},
      {"list", "", "List the strategies", DefineList, PrintStrategies},
  };
}

Options Help(std::string text) {
  Options options;
  options.help = std::move(text);
  return options;
}

std::string Overview() {
  std::string text = "Usage: hops COMMAND [OPTIONS]\n\n";
  for (const Command& command : Commands()) {
    text += Padded("  " + command.name + " " + command.arguments, 22) + command.summary + "\n";
  }
  return text +
         "\n'hops COMMAND --help' lists a command's options.\n"
         "Exit status: 0 a route, 1 no route, 2 bad usage or input, 3 stopped at a limit.\n";
}

void CheckTogether(const Options& options) {
  const auto refuse = [](bool wrong, const char* message) {
    if (wrong) throw std::invalid_argument(message);
  };
  refuse(options.json && options.judge, "choose one of --json and --judge");
  refuse(options.judge && (options.count || options.all),
         "--judge prints the classic answer alone, without --count or --all");
  refuse(options.queries && options.start, "give START GOAL or --queries FILE, not both");
  refuse(options.command == SolveWords && !options.queries && !options.goal,
         "word needs START and GOAL, or --queries FILE");
  refuse(options.queries == "-" && options.file == "-",
         options.command == SolveWords ? "--dict and --queries cannot both be standard input"
                                       : "FILE and --queries cannot both be standard input");
  refuse((options.command == SolveBoard || options.command == SolveRewrite) && !options.file,
         "a FILE is needed; - is standard input");
  refuse(options.command == CheckSolution && !options.file, "check needs the FILE of a solution");
}

}  // namespace

// The command is picked here: as CLI11's subcommands, "list" and "board" could not be words.
Options ParseCommandLine(int argc, char** argv) {
  Names arguments(argv + std::min(argc, 1), argv + argc);
  const auto next = [&arguments] {
    std::string first = arguments.empty() ? "" : arguments.front();
    if (!arguments.empty()) arguments.erase(arguments.begin());
    return first;
  };
  std::string name = next();
  if (name == "--version") return Help("hops " HOPS_VERSION "\n");
  if (name == "help" && !arguments.empty()) {
    name = next();
    arguments.emplace_back("--help");
  }
  if (name == "generate") name += " " + next();
  if (name == "help" || name.ends_with("--help") || name == "-h" || name == "generate -h") {
    return Help(Overview());
  }
  if (name.empty() || name[0] == '-') {
    throw std::invalid_argument("a command comes first, then its options; see 'hops --help'");
  }
  if (name == "generate " || name.starts_with("generate -")) {
    throw std::invalid_argument("generate needs a puzzle: word, board or rewrite");
  }

  Names names;
  for (const Command& command : Commands()) {
    names.push_back(command.name);
    if (command.name != name) continue;
    Parser parser(name, command.summary);
    parser.options.command = command.run;
    command.define(parser);
    parser.Parse(arguments);
    if (parser.options.help.empty()) CheckTogether(parser.options);
    return parser.options;
  }
  names.emplace_back("generate");
  throw std::invalid_argument(text::UnknownName("command", name, names));
}

}  // namespace hops::cli
