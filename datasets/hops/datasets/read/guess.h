// Internal. Every guess about a file: its encoding, its title, where its words are, and what its
// punctuation means. Each obeys the file's options, and fails where two readings fit.
#pragma once

#include <set>
#include <span>

#include "hops/datasets/read/board_rows.h"
#include "hops/datasets/read/head.h"
#include "hops/datasets/read/table.h"

namespace hops::read {

std::string GuessEncoding(std::string_view bytes, TextFile& file);
// Whether a dictionary that was read with doubts can be the one that the query means.
bool Fits(const Dictionary& dictionary, const Query<Word>& query);
std::string MisfitMessage(const Query<Word>& query, const std::string& doubts);

// How strongly a line shows that it is a title: by a blank line below it, or also by its case.
enum class Title { kNo, kApart, kStandsOut };

// The top of a dictionary. Below the sure titles, a line is one only if it also fits no format.
struct Top {
  std::vector<Line> lines;
  std::vector<Title> titles;    // Of the first few, never of all.
  size_t sure = 0;              // Marked titles, and the count of the entries.
  std::optional<Line> heading;  // One of those that could be a word too.
};

Top GuessTop(const TextFile& file);
// The first line below the title. With `unfinished`, more lines may yet arrive.
size_t FirstQueryLine(TextFile& file, bool of_words, bool unfinished);
size_t FirstBoardLine(TextFile& file);

// Whether a heading, a key or a variable says that the words are here.
bool NamesWords(std::string_view name);
bool IsHeadings(const Cells& row, std::span<const Column> below = {});
// Nothing if no column holds words.
std::optional<size_t> GuessColumn(const TextFile& file, size_t line,
                                  std::span<const Column> columns, const Cells& headings,
                                  char delimiter);
// Those of several lists that hold the words.
std::set<std::string> GuessWordLists(const TextFile& file, size_t line,
                                     std::set<std::string> names);
// The members of an object that hold the words. None if its keys are the words.
std::set<std::string> GuessWordMembers(TextFile& file, const Literal& literal);

struct BoardFormat {
  bool jumps;        // Or a matrix.
  size_t first_row;  // Those above it give sizes or counts.
};

BoardFormat GuessBoardFormat(const BoardRows& board, std::optional<uint32_t> squares);

// Takes comments and the title out of a rewrite puzzle's lines.
void DropRemarks(TextFile& file, std::vector<Line>& lines);

}  // namespace hops::read
