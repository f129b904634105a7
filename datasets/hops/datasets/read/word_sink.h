// Internal. Collects a dictionary's entries, whatever its format, and accounts for the rest.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "hops/datasets/read.h"
#include "hops/datasets/read/lines.h"

namespace hops::read {

// NormalizeWord, with its errors placed in the file.
std::string NormalizeAt(const TextFile& file, size_t line, std::string_view word,
                        const WordOptions& options);

// Each reading of a file has a sink of its own, and only the chosen one is finished.
class WordSink {
 public:
  WordSink(const TextFile& file, const WordOptions& options) : file_(file), options_(options) {}

  const WordList& list() const { return list_; }
  size_t entries() const { return entries_; }  // Taken or skipped.

  // An entry with a space is skipped as a phrase.
  void Take(std::string_view entry, size_t line);
  // Takes lines for as long as each is one word of simple text. This is most of a large list.
  void TakeSimpleLines(Lines& lines);
  // Counts a word of a length that is not wanted.
  void LeaveOut() { ++words_; }
  // `reason` is a literal that follows "skipped 3 lines".
  void Skip(std::string_view reason, std::string_view entry, size_t line);
  void Note(size_t line, std::string note) { notes_.emplace_back(line, std::move(note)); }

  // Marks an entry that may be a row, or several words, in another format.
  void Suspect(std::string_view entry, size_t line) { suspects_.emplace_back(line, entry); }
  // Fails if such an entry hides a word: "and/or" stands only beside "and" and "or". `way_out`
  // names the flags that would settle it.
  void CheckSuspects(const std::string& way_out) const;

  // Notes what was skipped. Fails if no word was taken.
  WordList Finish(TextFile& file);

 private:
  struct Skipped {
    std::string_view reason;
    std::string first;
    size_t line;
    size_t count;
  };

  const TextFile& file_;
  WordOptions options_;
  WordList list_;
  std::vector<Skipped> skipped_;
  std::vector<std::pair<size_t, std::string>> notes_;
  std::vector<std::pair<size_t, std::string>> suspects_;
  size_t entries_ = 0;
  size_t words_ = 0;  // With those of the lengths that are left out.
};

}  // namespace hops::read
