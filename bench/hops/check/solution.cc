#include "hops/check/solution.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "hops/datasets/read/strings.h"
#include "hops/datasets/text/message.h"
#include "hops/support/stopwatch.h"

namespace hops::check {
namespace {

constexpr double kStartSeconds = 30;
constexpr size_t kAnswerBytes = 200;

}  // namespace

Solution::Solution(Source source, const SolutionLimits& limits, Flavour flavour)
    : source_(std::move(source)), limits_(limits), flavour_(flavour), workspace_(limits.cancel) {
  try {
    built_ = Build(source_, flavour, workspace_);
    if (built_.serves) Load();
    if (source_.puzzle.empty()) ConfirmRewrite();
  } catch (const std::invalid_argument& error) {
    std::string message = source_.name + ": " + error.what();
    if (source_.entry == Source::kFunction) {
      message += std::string("\nIt has no class Solution, so hops calls the function ") +
                 source_.callee() + ". For a program that reads standard input, give --puzzle " +
                 source_.puzzle + ".";
    }
    throw std::invalid_argument(message);
  }
}

void Solution::Load() {
  const Event start = Start();
  if (!serving_) {
    throw std::invalid_argument("does not load. " + FaultOf(start, kStartSeconds).cause);
  }
  const std::string line = start.line;
  // A launcher such as pyenv's takes longer to start than Python itself.
  if (const size_t blank = line.find(" /"); blank != read::kNowhere) {
    built_.command[0] = line.substr(blank + 1);
  }
  if (source_.entry != Source::kProgram) {
    form_ = line.starts_with("older") ? Form::kOlderMethod : Form::kMethod;
  }
}

// Read as a word ladder or as a board, this puzzle has another answer.
void Solution::ConfirmRewrite() {
  const Reply reply = Ask("a d\na b\nb c\nc d\n");
  if (reply.answer != "3") {
    throw std::invalid_argument(
        "its puzzle is unclear, as it has no ladderLength or snakesAndLadders and does not answer "
        "a simple rewrite puzzle; name it with --puzzle word, board or rewrite (in bench, with "
        "--solution=PUZZLE:FILE)");
  }
  source_.puzzle = Rewrite::kName;
}

std::string Solution::FormName() const {
  if (form_ == Form::kProgram) return "a program that reads a " + puzzle() + " puzzle";
  if (puzzle() == Board::kName) return "snakesAndLadders";
  return form_ == Form::kMethod ? "ladderLength with a list that must hold the goal"
                                : "ladderLength with a set that need not hold the goal";
}

Reply Solution::Ask(const std::string& input) {
  workspace_.Write("input", input);
  return built_.serves ? Call() : Run();
}

Event Solution::Start() {
  const Event start = workspace_.Serve(built_.command, AllowanceOf(kStartSeconds));
  serving_ = start.kind == Event::kSaid;
  return start;
}

Reply Solution::Call() {
  if (!serving_) {
    const Event start = Start();
    if (!serving_) return {"", 0, FaultOf(start, kStartSeconds)};
  }
  Event event = workspace_.Wake(AllowanceOf(limits_.seconds));
  Reply reply;
  uint64_t peak_kibibytes = 0;
  std::istringstream line(event.line);
  std::getline(line >> reply.seconds >> peak_kibibytes >> std::ws, reply.answer);
  if (peak_kibibytes << 10 > limits_.memory) event.kind = Event::kOutOfMemory;
  serving_ = event.kind == Event::kSaid;
  if (!serving_) return {"", 0, FaultOf(event, limits_.seconds)};
  if (source_.entry == Source::kProgram) {
    reply.answer = PrintedAnswer();
  } else if (const std::string stray = PrintedAnswer(); !stray.empty() && notes_.empty()) {
    notes_.push_back("what it prints is ignored, but takes time: " + text::Quote(stray));
  }
  for (const char* name : {"output", "errors"}) {
    if (file_size(workspace_.path() / name) > 0) workspace_.Write(name, "");
  }
  return reply;
}

Reply Solution::Run() {
  const Stopwatch watch;
  const Event end = workspace_.Run(built_.command, AllowanceOf(limits_.seconds));
  if (!end.Succeeded()) return {"", 0, FaultOf(end, limits_.seconds)};
  const double whole = watch.Wall();
  start_up_ = std::min(start_up_.value_or(whole), whole);
  Reply reply = {PrintedAnswer(), whole - *start_up_};
  // A C++ program that is built here says how long its main() took.
  if (source_.language == Source::kCpp) std::istringstream(end.line) >> reply.seconds;
  return reply;
}

std::string Solution::PrintedAnswer() const {
  return std::string(read::Trim(workspace_.Read("output")).substr(0, kAnswerBytes));
}

Allowance Solution::AllowanceOf(double seconds) const {
  return {seconds, limits_.memory, flavour_ == Flavour::kSanitized};
}

Fault Solution::FaultOf(const Event& end, double seconds) const {
  std::ostringstream cause;
  if (end.kind == Event::kOutOfTime) {
    cause << "It gave no answer within " << seconds << " s of CPU time.";
  } else if (end.kind == Event::kAsleep) {
    cause << "It gave no answer, and was asleep or blocked for "
          << AllowanceOf(seconds).SleepSeconds() << " s.";
  } else if (end.kind == Event::kOutOfMemory) {
    cause << "It ran out of memory, of which it may have " << (limits_.memory >> 20) << " MiB.";
  } else if (end.kind == Event::kExited) {
    cause << "It exited with status " << end.code << ".";
  } else if (end.code == SIGXFSZ) {
    cause << "It printed more than the limit of " << (kMostFileBytes >> 20) << " MiB.";
  } else {
    cause << "It was ended by a signal: " << strsignal(end.code) << ".";
  }
  if (const std::string errors = Errors(); !errors.empty()) {
    cause << " It said:\n" << Excerpt(errors, true);
  }
  return {end.Late() ? Fault::kTimedOut : Fault::kCrashed, "", cause.str()};
}

}  // namespace hops::check
