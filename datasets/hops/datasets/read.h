// Reads users' files as people really save them. docs/inputs.md describes the formats.
//
//   TextFile file = TextFile::Open("words.txt.gz");
//   const WordList list = ReadWords(file);
//   const Dictionary dictionary = list.OfLength(list.UsualLength());
//   for (const std::string& note : file.notes()) std::cerr << note << '\n';
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "hops/board.h"
#include "hops/rewrite.h"
#include "hops/word.h"

namespace hops {

namespace read {
struct HunspellFiles;
}

// what() is "FILE:LINE: CAUSE", and safe to print on a terminal.
class InputError : public std::runtime_error {
 public:
  InputError(std::string file, size_t line, std::string cause);

  const std::string& file() const { return file_; }
  size_t line() const { return line_; }  // From 1; 0 if the fault is the whole file's.
  const std::string& cause() const { return cause_; }

 private:
  std::string file_;
  size_t line_;
  std::string cause_;
};

// Each overrules a guess. docs/inputs.md names the formats.
struct FileOptions {
  std::string encoding = {};  // Any name that ICU knows, such as CP1251.
  std::string format = {};
  size_t column = 0;  // Of a table's words, from 1.
};

// A file's text, unpacked and decoded, with notes on what was assumed or skipped in reading it.
// This class and every reader below throw InputError.
class TextFile {
 public:
  // "-" is standard input. A .dic file is opened along with the .aff file beside it, if any.
  static TextFile Open(const std::string& path, const FileOptions& options = {});
  // A file that is already in memory.
  TextFile(std::string name, std::string bytes, const FileOptions& options = {});
  // Internal. A piece of a file, below `lines_above` lines.
  TextFile(std::string name, std::string bytes, const FileOptions& options, size_t lines_above);

  const std::string& name() const { return name_; }
  // UTF-8 without a byte order mark, with lines that end in \n.
  std::string_view text() const { return text_; }
  // Each is "FILE: NOTE" or "FILE:LINE: NOTE", and safe to print. Show them to the user.
  const std::vector<std::string>& notes() const { return notes_; }

  void Note(size_t line, const std::string& note);
  [[noreturn]] void Fail(size_t line, std::string cause) const;

  // Internal.
  const FileOptions& options() const { return options_; }
  // Notes a guess that, if wrong, loses the data, and names the flag that overrules it.
  void Doubt(size_t line, const std::string& guess, const std::string& flag);
  // All such notes; empty if there are none.
  const std::string& doubts() const { return doubts_; }
  // Null unless it was opened along with an .aff file.
  const read::HunspellFiles* hunspell() const { return hunspell_.get(); }

 private:
  std::string name_;
  std::string text_;
  std::vector<std::string> notes_;
  FileOptions options_;
  size_t lines_above_;
  std::string doubts_;
  std::shared_ptr<const read::HunspellFiles> hunspell_;
};

// The file's stem, made fit for a benchmark's name: "lists/my words.txt.gz" gives "my_words".
std::string DatasetName(std::string_view path);

struct WordOptions {
  bool keep_case = false;
  bool letters_only = false;     // Skips entries such as "don't" and "x-ray".
  bool lower_case_only = false;  // Leaves out those too, and any with a capital, such as "Paris".
  // Words of any other length may be left out, which makes a large list much quicker to read.
  std::optional<size_t> length = {};
};

// A word as the readers spell it: NFC, and lower case unless that is to be kept. Throws
// std::invalid_argument if it is empty, too long or not UTF-8.
std::string NormalizeWord(std::string_view word, const WordOptions& options = {});

// Normalised words of every length, in the file's order, repeats included.
class WordList {
 public:
  void Add(std::string_view word);

  // The entries of `length` letters, and of any length.
  size_t Count(size_t length) const;
  size_t Count() const { return count_; }
  // 5 if there are such words, else the commonest length.
  size_t UsualLength() const;
  Dictionary OfLength(size_t length) const;

  bool operator==(const WordList&) const = default;

  // Internal. The entries of `length` letters, one a line.
  std::string_view LinesOf(size_t length) const;

 private:
  struct Group {
    bool operator==(const Group&) const = default;

    std::string lines;
    size_t count = 0;
  };
  std::map<size_t, Group> groups_;
  size_t count_ = 0;
};

// Reads every word, or fails. Never empty, unless `options` has a length.
WordList ReadWords(TextFile& file, const WordOptions& options = {});

// "START GOAL" a line. The two words of a query are equally long; queries may differ in length.
std::vector<Query<Word>> ReadWordQueries(TextFile& file, const WordOptions& options = {});

struct BoardOptions {
  uint32_t die = 6;
  std::optional<uint32_t> squares = {};  // A list of jumps needs it.
};

Layout ReadBoard(TextFile& file, const BoardOptions& options = {});

// "START GOAL" a line: two squares of `layout`.
std::vector<Query<Board>> ReadBoardQueries(TextFile& file, const Layout& layout);

struct RewritePuzzle {
  Query<Rewrite> query;
  Rules rules;
};

RewritePuzzle ReadRewrite(TextFile& file);

}  // namespace hops
