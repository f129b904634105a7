// Internal. What a check found.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace hops::check {

struct Fault {
  enum Kind { kWrong, kCrashed, kTimedOut };

  Kind kind;
  std::string got;         // The answer, if there was one.
  std::string cause = {};  // What the answer alone does not show. Safe to print.
  bool alone = true;       // Whether it also shows in a process that has had no other input.

  // Adds a line, or several, to the cause.
  void Explain(const std::string& more) { cause += (cause.empty() ? "" : "\n") + more; }
};

struct Failure {
  Fault fault;
  std::string input;
  std::string classic_input;
  std::string command;  // The arguments with which `hops` solves `input`, saved as FILE.
  std::string expected;
  std::vector<std::string> route = {};    // Empty if there is none.
  std::string extreme = {};               // The name of the extreme that it was found on, if any.
  std::vector<std::string> earlier = {};  // The inputs of the calls that must come before it.
  std::optional<size_t> line = {};        // Of the user's file, if the sanitizers name one.
};

struct Report {
  // "correct", "wrong", "crashed" or "timed_out".
  const char* verdict() const;
  // Lines for people about the solution or strategy called `name`.
  std::string Describe(const std::string& name) const;

  size_t cases = 0;  // Up to the first that failed.
  std::optional<Failure> failure = {};
  std::vector<std::string> warnings = {};  // The compiler's. Safe to print.
};

}  // namespace hops::check
