#include "hops/check/source.h"

#include <re2/re2.h>
#include <unistd.h>

#include <stdexcept>

#include "hops/datasets/read/bytes.h"
#include "hops/datasets/read/strings.h"
#include "hops/datasets/text/message.h"

namespace hops::check {
namespace {

struct Syntax {
  const char* comment_or_string;
  const char* reads_input;
};

constexpr Syntax kCppSyntax = {
    R"(//.*|/\*(?s:.*?)\*/|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])')",
    R"(\bcin\s*(>>|[,)]|\.(get|read|rdbuf))|\b(scanf|getchar|gets|stdin)\b|\bread\(0)"};
constexpr Syntax kPythonSyntax = {
    R"re(#.*|"{3}(?s:.*?)"{3}|'{3}(?s:.*?)'{3}|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*')re",
    R"(\b(stdin|fileinput)\b|input\s*\(|\b(open|read)\(0)"};

// Comments come in any encoding, so patterns match bytes.
bool Finds(const std::string& text, const char* pattern) {
  return RE2::PartialMatch(text, RE2(pattern, RE2::Latin1));
}

Source::Language LanguageOf(const std::filesystem::path& file) {
  const std::string suffix = file.extension();
  if (read::IsOneOf(suffix, {".py"})) return Source::kPython;
  if (read::IsOneOf(suffix, {".cc", ".cpp", ".cxx", ".c++", ".c", ".h", ".hpp"})) {
    return Source::kCpp;
  }
  if (access(file.c_str(), X_OK) == 0) return Source::kExecutable;
  throw std::invalid_argument("is neither C++ (.cc, .cpp), Python (.py) nor executable");
}

// Looks for a method or a function that a judge would call.
void FindCallee(Source& source, const std::string& asked) {
  const Syntax& syntax = source.language == Source::kCpp ? kCppSyntax : kPythonSyntax;
  std::string code = source.text;
  RE2::GlobalReplace(&code, RE2(syntax.comment_or_string, RE2::Latin1), " ");
  const bool in_class = Finds(code, R"(\b(class|struct)\s+Solution\b)");
  const bool word = Finds(code, R"(\bladderLength\b)");
  const bool board = Finds(code, R"(\bsnakesAndLadders\b)");
  if (!word && !board) {
    if (!in_class || Finds(code, "main|print|stdout")) return;
    throw std::invalid_argument("its class Solution has neither ladderLength nor snakesAndLadders");
  }
  // A whole program may well give its own function the judge's name.
  if (!in_class && !asked.empty() && Finds(code, syntax.reads_input)) return;
  if (word && board && asked.empty()) {
    throw std::invalid_argument(
        "has both ladderLength and snakesAndLadders; choose with --puzzle word or --puzzle board");
  }
  source.entry = in_class ? Source::kMethod : Source::kFunction;
  source.puzzle = board && (!word || asked == "board") ? "board" : "word";
  if (!asked.empty() && asked != source.puzzle) {
    throw std::invalid_argument("solves the puzzle " + source.puzzle + ", not " + asked);
  }
}

}  // namespace

Source ReadSource(const std::string& path, const std::string& puzzle) {
  Source source = {text::Printable(path), std::filesystem::absolute(path), read::LoadBytes(path)};
  source.puzzle = puzzle;
  try {
    source.language = LanguageOf(source.file);
    if (source.language == Source::kExecutable) return source;
    FindCallee(source, puzzle);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(source.name + ": " + error.what());
  }
  if (source.puzzle.empty() && Finds(source.text, "(?i)[\"']no answer")) source.puzzle = "rewrite";
  return source;
}

}  // namespace hops::check
