#include "hops/check/build.h"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "hops/check/drivers.h"
#include "hops/datasets/read/strings.h"
#include "hops/datasets/text/message.h"

namespace hops::check {
namespace {

constexpr double kCompileSeconds = 120;

// This follows the user's file. The linker starts it in place of any main() there.
constexpr char kCallerSource[] = R"(
extern "C" signed __wrap_main() { return hops_driver::PUZZLE_main<CLASS>(); }
)";

// Lets the driver call a function as it calls a method.
constexpr char kFunctionSource[] = R"(
struct HopsFunction {
  template <class... HopsTypes>
  auto CALLEE(HopsTypes&&... hops) -> decltype(::CALLEE(static_cast<HopsTypes&&>(hops)...)) {
    return ::CALLEE(static_cast<HopsTypes&&>(hops)...);
  }
};
)";

class Compiler {
 public:
  Compiler(Flavour flavour, const Workspace& workspace) : workspace_(workspace) {
    create_directories(workspace.path() / "hops" / "support");
    workspace.Write("hops/support/stopwatch.h", kStopwatchSource);
    workspace.Write("prelude.h", "#include <bits/stdc++.h>\nusing namespace std;\n");
    const char* const chosen = std::getenv("CXX");
    for (const auto word : read::Split(chosen != nullptr ? chosen : "c++", " ", 10)) {
      command_.emplace_back(word);
    }
    // These warnings often explain a failure. All of -Wall would slow every check by a tenth.
    Add({"-DONLINE_JUDGE", "-I.", "-Wreturn-type", "-Wuninitialized", "-Wparentheses",
         "-Wsequence-point", "-Wmisleading-indentation", "-Wchar-subscripts"});
    if (flavour == Flavour::kJudged) {
      Add({"-O3"});
    } else {
      Add({"-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
           "-D_GLIBCXX_ASSERTIONS"});
    }
  }

  // Tries the standards, newest first, since each has removed or reserved some names.
  bool Compile(const Command& arguments, const Command& standards) {
    return std::ranges::any_of(standards, [&](const std::string& standard) {
      Command command = command_;
      command.push_back("-std=gnu++" + standard);
      command.insert(command.end(), arguments.begin(), arguments.end());
      const Event end = workspace_.Run(command, {kCompileSeconds});
      if (end.Late()) {
        throw std::invalid_argument("the compiler did not finish in two minutes");
      }
      if (end.code == kNotStarted) {
        throw std::invalid_argument("there is no C++ compiler: install g++, or set CXX");
      }
      // The attempt with the least to say is the nearest to what its author had.
      const std::string said = workspace_.Read("errors");
      if (end.Succeeded() || said_.empty() || said.size() < said_.size()) said_ = said;
      return end.Succeeded();
    });
  }

  // What it said from its first error on, as warnings could crowd that out of an excerpt.
  std::string Errors() const {
    const size_t error = said_.find(" error: ");
    return error == read::kNowhere ? said_ : said_.substr(said_.rfind('\n', error) + 1);
  }

  std::vector<std::string> WarningsAbout(const std::string& file) const {
    std::vector<std::string> warnings;
    for (const std::string_view line : read::Split(said_, "\n", said_.size())) {
      if (line.starts_with(file + ":") && read::Contains(line, " warning: ")) {
        warnings.push_back(text::Printable(line));
      }
    }
    return warnings;
  }

 private:
  void Add(const Command& flags) { command_.insert(command_.end(), flags.begin(), flags.end()); }

  const Workspace& workspace_;
  Command command_ = {"env", "LC_ALL=C"};
  std::string said_;
};

bool CompileCallee(Compiler& compiler, const Source& source, const Workspace& workspace) {
  const bool method = source.entry == Source::kMethod;
  workspace.Write("method.h", kMethodSource);
  workspace.Write("caller.cc",
                  absl::StrReplaceAll(std::string(method ? "" : kFunctionSource) + kCallerSource,
                                      {{"CALLEE", source.callee()},
                                       {"PUZZLE", source.puzzle},
                                       {"CLASS", method ? "Solution" : "HopsFunction"}}));
  return compiler.Compile({"-include", "method.h", "-include", "prelude.h", "-include", source.file,
                           "caller.cc", "-Wl,--wrap=main", "-o", "solution"},
                          {"20", "17", "14", "11"});
}

bool CompileProgram(Compiler& compiler, const Source& source, const Workspace& workspace) {
  workspace.Write("program.cc", kProgramSource);
  if (!compiler.Compile({"-c", "program.cc"}, {"11"})) return false;
  Command arguments = {"program.o", "-Wl,--wrap=main,-z,now", "-o", "solution", "-x", "c++"};
  arguments.push_back(source.file);
  const Command standards = {"20", "17", "14", "11", "98"};
  // Old headers included more than today's, but the prelude's names may clash with the file's.
  if (read::Contains(source.text, "include") && compiler.Compile(arguments, standards)) return true;
  arguments.insert(arguments.begin(), {"-include", "prelude.h"});
  return compiler.Compile(arguments, standards);
}

}  // namespace

Built Build(const Source& source, Flavour flavour, const Workspace& workspace) {
  const bool program = source.entry == Source::kProgram;
  if (source.language == Source::kExecutable) return {{source.file}};
  if (source.language == Source::kPython) {
    workspace.Write("hops_driver.py", kPythonSource);
    return {{"python3", "-B", "hops_driver.py", program ? "program" : source.callee(), source.file},
            true};
  }
  Compiler compiler(flavour, workspace);
  if (!(program ? CompileProgram : CompileCallee)(compiler, source, workspace)) {
    throw std::invalid_argument("does not compile:\n" + Excerpt(compiler.Errors(), false));
  }
  Command command = {"./solution"};
  if (flavour == Flavour::kSanitized) {
    command.insert(command.begin(),
                   {"env", "ASAN_OPTIONS=handle_abort=1:detect_leaks=0:allow_addr2line=1",
                    "UBSAN_OPTIONS=print_stacktrace=1"});
  }
  return {command, !program, compiler.WarningsAbout(source.file)};
}

std::string Excerpt(const std::string& printed, bool last) {
  constexpr size_t kLines = 12;
  constexpr size_t kLineBytes = 200;
  const std::vector<std::string> lines = absl::StrSplit(printed, '\n', absl::SkipWhitespace());
  const size_t count = std::min(kLines, lines.size());
  std::string shown;
  for (size_t i = 0; i < count; ++i) {
    const std::string& line = lines[last ? lines.size() - count + i : i];
    shown += (i == 0 ? "    " : "\n    ") + text::Printable(line.substr(0, kLineBytes));
  }
  return shown;
}

}  // namespace hops::check
