// `hops check`: tries a user's solution.
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include "cli/commands.h"
#include "cli/json.h"
#include "hops/check/solution.h"
#include "hops/datasets/text/message.h"
#include "hops/harness/puzzles/all.h"

namespace hops::cli {
namespace {

void WriteReport(Json& json, const check::Report& report, const std::string& puzzle) {
  const auto text = [&](const char* key, auto member) {
    json.Key(key);
    report.failure ? json.Value(member(*report.failure)) : json.Value(nullptr);
  };
  json.Key("verdict").Value(report.verdict());
  text("input", [](const check::Failure& own) { return own.input; });
  text("expected", [](const check::Failure& own) { return own.expected; });
  text("got", [](const check::Failure& own) { return text::Printable(own.fault.got); });
  text("route", [](const check::Failure& own) { return own.route; });
  text("cause", [](const check::Failure& own) { return own.fault.cause; });
  text("command", [](const check::Failure& own) { return own.command; });
  text("earlier", [](const check::Failure& own) { return own.earlier; });
  text("line", [](const check::Failure& own) { return own.line; });
  json.Key("warnings").Value(report.warnings);
  json.Key("puzzle").Value(puzzle);
  json.Key("cases").Value(report.cases);
}

void Save(const std::string& path, const std::string& input) {
  if (!(std::ofstream(path) << input << std::flush)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path);
  }
}

Status Check(Session& session) {
  const Options& options = session.options();
  const std::string& path = options.file.value();
  std::error_code missing;
  if (options.save && std::filesystem::equivalent(*options.save, path, missing)) {
    throw std::invalid_argument("--save would overwrite the solution, " + path);
  }
  check::SolutionLimits limits = options.solution_limits;
  limits.cancel = session.limits().cancel;
  std::optional<check::Solution> solution;
  try {
    solution.emplace(check::ReadSource(path, options.puzzle), limits);
  } catch (const std::invalid_argument& error) {
    Complain(error.what());  // With the compiler's lines as they are.
    return kBadInput;
  }
  session.Note("checking " + text::Printable(path) + " as " + solution->FormName());
  const check::Report report = harness::JudgeSolution(*solution, options.seed);
  for (const std::string& note : solution->notes()) session.Note(note);
  if (report.failure && options.save) Save(*options.save, report.failure->input);
  if (options.json) {
    Json::Line(session.out(), [&](Json& json) { WriteReport(json, report, solution->puzzle()); });
  } else {
    session.out() << report.Describe(path);
    if (report.failure && !options.save) session.out() << "To save it, add --save FILE.\n";
  }
  return report.failure ? kFailedCheck : kSuccess;
}

}  // namespace

void CheckSolution(Session& session) { session.Finish(Check(session)); }

}  // namespace hops::cli
