// Internal. Tells from a user's file what it is, and which puzzle it solves.
#pragma once

#include <filesystem>
#include <string>

namespace hops::check {

struct Source {
  enum Language { kCpp, kPython, kExecutable };
  enum Entry { kProgram, kMethod, kFunction };

  std::string name;            // As the user gave it, and safe to print.
  std::filesystem::path file;  // Absolute.
  std::string text;
  Language language = kExecutable;
  Entry entry = kProgram;
  std::string puzzle = {};  // Empty for a program that gives no sign of it.

  // The name of the method or function.
  const char* callee() const { return puzzle == "word" ? "ladderLength" : "snakesAndLadders"; }
};

// `puzzle` is the one that the user named, or empty. Throws std::invalid_argument, whose message
// names the file.
Source ReadSource(const std::string& path, const std::string& puzzle);

}  // namespace hops::check
