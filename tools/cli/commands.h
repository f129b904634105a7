// Each command ends in Session::Finish, or throws.
#pragma once

#include "cli/session.h"
#include "hops/datasets/read.h"

namespace hops::cli {

void SolveWords(Session& session);
void SolveBoard(Session& session);
void SolveRewrite(Session& session);
void CheckSolution(Session& session);
void PrintStats(Session& session);
void PrintStrategies(Session& session);
void GenerateWords(Session& session);
void GenerateBoard(Session& session);
void GenerateRewrite(Session& session);

struct LoadedWords {
  WordList list;
  std::string doubts;  // As TextFile's.
};

// --dict, or the system's word list. With a length, words of any other may be left out.
LoadedWords LoadWords(Session& session, std::optional<size_t> length);
// Says so if there is no word of that length.
Dictionary WordsOfLength(const WordList& list, size_t length, Session& session);

}  // namespace hops::cli
