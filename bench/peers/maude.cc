// Maude's `search`: breadth-first, from the start alone. A string is an associative list of
// letters under `top`, and a rule rewrites top(L left R), which spares Maude from trying every
// sublist. One process serves all searches. The counters stay 0.

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <optional>
#include <set>
#include <sstream>
#include <stdexcept>

#include "hops/rewrite.h"
#include "hops/support/utf8.h"
#include "peers/interpreter.h"
#include "peers/peers.h"

namespace hops::peers {
namespace {

// The letter a is the constant c97, so that no user's text is ever read as Maude.
std::set<char32_t> LettersOf(const Rules& rules, const Query<Rewrite>& query) {
  std::set<char32_t> letters;
  const auto add = [&](const std::string& text) {
    for (size_t at = 0; at < text.size();) letters.insert(utf8::Next(text, at));
  };
  for (const Rule& rule : rules.list()) add(rule.left + rule.right);
  add(query.start + query.goal);
  return letters;
}

std::string Term(const std::string& text, const char* before = "nil", const char* after = "nil") {
  std::string term = std::string("top(s(") + before;
  for (size_t at = 0; at < text.size();) term += ", c" + std::to_string(utf8::Next(text, at));
  return term + ", " + after + "))";
}

std::string ModuleFor(const Rules& rules, const Query<Rewrite>& query) {
  std::string module =
      "mod HOPS is sorts S T . op nil : -> S . op s : S S -> S [assoc id: nil] . "
      "op top : S -> T . vars L R : S . ";
  for (const char32_t letter : LettersOf(rules, query)) {
    module += "op c" + std::to_string(letter) + " : -> S . ";
  }
  for (const Rule& rule : rules.list()) {
    module += "rl " + Term(rule.left, "L", "R") + " => " + Term(rule.right, "L", "R") + " . ";
  }
  return module + "endm";
}

// Reads lines such as "state 1, T: top(s(c97, c98))", with rules between them.
void ReadPath(const std::string& shown, Path<Rewrite>& path) {
  std::istringstream lines(shown);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("state ")) continue;
    std::string& text = path.emplace_back();
    for (size_t at = 0; (at = line.find('c', at)) != std::string::npos;) {
      utf8::Append(static_cast<char32_t>(std::strtoul(&line[++at], nullptr, 10)), text);
    }
  }
}

class Maude {
 public:
  explicit Maude(std::string program) : program_(std::move(program)) {}

  // Maude compiles the rules in their first search, so that is where preparing them is timed.
  void Forget() {
    const std::lock_guard lock(mutex_);
    module_.clear();
  }

  Verdict Search(const Rules& rules, const Query<Rewrite>& query, Meter& meter,
                 Path<Rewrite>& path) {
    const std::lock_guard lock(mutex_);
    if (!process_) Start();
    try {
      return Converse(rules, query, meter, path);
    } catch (...) {
      Start();  // It may be in mid-search. The next one starts while others take their turns.
      throw;
    }
  }

 private:
  void Start() {
    module_.clear();
    process_.emplace(
        std::vector<std::string>{program_, "-no-prelude", "-no-banner", "-no-advise", "-no-wrap",
                                 "-no-tecla", "-no-ansi-color", "-interactive"},
        "Maude> ");
    process_->Tell("set show command off .");
    process_->Tell("set show stats off .");
  }

  Verdict Converse(const Rules& rules, const Query<Rewrite>& query, Meter& meter,
                   Path<Rewrite>& path) {
    if (std::string module = ModuleFor(rules, query); module != module_) {
      process_->Tell(module);
      module_ = std::move(module);
    }
    const uint32_t max_moves = std::max(meter.limits().max_moves, 1U);  // Maude refuses 0.
    const bool bounded = max_moves != kNoMoveLimit;
    const std::string said =
        process_->Ask("search [1" + (bounded ? ", " + std::to_string(max_moves) : "") + "] " +
                          Term(query.start) + " =>* " + Term(query.goal) + " .",
                      meter);
    if (said.starts_with("\nNo solution.")) {
      return bounded ? Verdict::kNoneWithinMoves : Verdict::kUnreachable;
    }
    const std::string found = "\nSolution 1 (state ";
    if (!said.starts_with(found)) throw std::runtime_error("maude answered: " + said);
    const std::string state = std::to_string(std::stoull(said.substr(found.size())));
    ReadPath(process_->Ask("show path " + state + " .", meter), path);
    return Verdict::kFound;
  }

  std::string program_;
  std::mutex mutex_;
  std::optional<Interpreter> process_;
  std::string module_;  // The one that the process has.
};

class MaudeSearcher final : public Searcher<Rewrite> {
 public:
  MaudeSearcher(Maude& maude, const Rules& rules) : maude_(maude), rules_(rules) {}

 private:
  Verdict Search(const Query<Rewrite>& query, Meter& meter, Path<Rewrite>& path) override {
    Rewrite::Validate(rules_, query);
    return maude_.Search(rules_, query, meter, path);
  }

  Maude& maude_;
  const Rules& rules_;
};

class MaudeIndex final : public Index<Rewrite> {
 public:
  MaudeIndex(std::shared_ptr<Maude> maude, const Rules& rules)
      : maude_(std::move(maude)), rules_(rules) {
    maude_->Forget();
  }

  std::unique_ptr<Searcher<Rewrite>> NewSearcher() const override {
    return std::make_unique<MaudeSearcher>(*maude_, rules_);
  }

 private:
  std::shared_ptr<Maude> maude_;
  const Rules& rules_;
};

std::optional<std::string> FindOnPath(const std::string& name) {
  const char* const path = std::getenv("PATH");
  std::istringstream folders(path == nullptr ? "" : path);
  for (std::string file; std::getline(folders, file, ':');) {
    if (access(file.append("/").append(name).c_str(), X_OK) == 0) return file;
  }
  return std::nullopt;
}

}  // namespace

void AddMaude(Suite& suite) {
  const std::optional<std::string> program = FindOnPath("maude");
  if (!program) return;
  harness::EntrantFor<Rewrite> peer = Strategy<Rewrite>{
      "maude", "plain", "Maude's search from one end, in a process of its own",
      [maude = std::make_shared<Maude>(*program)](const Rules& rules, const Limits&) {
        return std::make_unique<MaudeIndex>(maude, rules);
      }};
  peer.race_only = true;  // The other phases would time bench alone.
  suite.kit_for<Rewrite>().Add(std::move(peer));
}

}  // namespace hops::peers
