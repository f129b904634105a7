#include <unistd.h>

#include <stdexcept>
#include <string>

#include "cli/commands.h"
#include "hops/datasets/text/message.h"

namespace hops::cli {
namespace {

std::string SystemWordList() {
  for (const char* path : {"/usr/share/dict/words", "/usr/share/dict/american-english",
                           "/usr/share/dict/british-english", "/usr/dict/words"}) {
    if (access(path, R_OK) == 0) return path;
  }
  throw std::invalid_argument(
      "this system has no /usr/share/dict/words; give --dict FILE, or install a list such as "
      "Debian's wamerican");
}

}  // namespace

LoadedWords LoadWords(Session& session, std::optional<size_t> length) {
  const Options& options = session.options();
  WordOptions wanted = options.words;
  // The system's list is for checking spelling, so it holds names, abbreviations and possessives.
  wanted.lower_case_only = !options.file;
  wanted.length = length;
  return session.Read(session.Open(options.file ? *options.file : SystemWordList()),
                      [&](TextFile& file) {
                        return LoadedWords{ReadWords(file, wanted), file.doubts()};
                      });
}

Dictionary WordsOfLength(const WordList& list, size_t length, Session& session) {
  if (list.Count(length) == 0) {
    session.Note("the dictionary has no word of " + text::Counted(length, "letter"));
  }
  return list.OfLength(length);
}

}  // namespace hops::cli
