#include "tests/fuzz/targets.h"

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "hops/datasets/read.h"
#include "hops/datasets/read/affixes.h"
#include "hops/datasets/read/hunspell.h"
#include "hops/datasets/read/strings.h"
#include "hops/datasets/text/arguments.h"
#include "hops/datasets/text/message.h"
#include "hops/support/utf8.h"

namespace hops::fuzz {
namespace {

void Require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

void RequirePrintable(const std::string& message) {
  Require(!message.empty() && text::Printable(message) == message, "messages are safe to print");
}

// What `read` makes of the file, or nothing if it is refused. Any other exception is a finding.
template <class Read>
auto Attempt(const std::string& bytes, Read read, const FileOptions& options = {})
    -> std::optional<decltype(read(std::declval<TextFile&>()))> {
  try {
    TextFile file("input", bytes, options);
    auto result = read(file);
    for (const std::string& note : file.notes()) RequirePrintable(note);
    return result;
  } catch (const InputError& error) {
    RequirePrintable(error.what());
    return std::nullopt;
  }
}

std::string TextOf(TextFile& file) { return std::string(file.text()); }

// Saved again by Notepad, with a byte order mark and CRLF, the file must read the same.
void CheckReader(const std::string& bytes, auto read,
                 const std::vector<FileOptions>& overruled = {}) {
  if (!overruled.empty()) Attempt(bytes, read, overruled[bytes.size() % overruled.size()]);
  const std::optional<std::string> text = Attempt(bytes, TextOf);
  if (!text) return;
  std::string windows = "\xEF\xBB\xBF";
  for (const char c : *text) windows += c == '\n' ? "\r\n" : std::string(1, c);
  Require(Attempt(bytes, read) == Attempt(windows, read), "line ends and marks change nothing");
}

void Text(const std::string& bytes) {
  CheckReader(
      bytes,
      [](TextFile& file) {
        Require(utf8::IsValid(file.text()), "text is UTF-8");
        const auto control = [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; };
        Require(std::none_of(file.text().begin(), file.text().end(), control), "text is tidy");
        return TextOf(file);
      },
      {{"CP1251"}, {"GBK"}, {"UTF-16"}});
}

void Words(const std::string& bytes) {
  const WordOptions options = {.keep_case = bytes.size() % 3 == 1,
                               .letters_only = bytes.size() % 5 == 1};
  CheckReader(
      bytes,
      [&](TextFile& file) {
        const WordList list = ReadWords(file, options);
        const Dictionary dictionary = list.OfLength(list.UsualLength());
        Require(!dictionary.words().empty(), "a list has words of its usual length");
        for (const std::string& word : dictionary.words()) {
          Require(NormalizeWord(word, options) == word, "a listed word is found when typed");
        }
        WordOptions narrow = options;
        narrow.length = dictionary.length();
        Require(ReadWords(file, narrow).OfLength(dictionary.length()).words() == dictionary.words(),
                "asking for one length changes none of its words");
        return dictionary.words();
      },
      {{"", "list"},
       {"", "wrapped"},
       {"", "table"},
       {"", "csv", 2},
       {"", "tsv"},
       {"", "hunspell"},
       {"", "knuth"},
       {"", "json"},
       {"", "", 3}});
}

// Hunspell's library is left out: it is not built with the sanitizers.
void AffixFiles(const std::string& bytes) {
  read::WithoutAffixFlags(bytes);
  try {
    const read::Affixes affixes("input", bytes);
    // The last line doubles as one of the .dic file. Few flags keep the forms few.
    const read::DicLine entry =
        read::SplitDicLine(std::string_view(bytes).substr(bytes.rfind('\n') + 1, 24));
    size_t forms = 0;
    affixes.ForEachForm(entry.stem, entry.flags, [&](const std::string& form) {
      affixes.Spelt(form);
      if (++forms > 10'000) throw InputError("input", 0, "has too many forms");
    });
    Require(forms > 0, "a stem is one of its own forms");
  } catch (const InputError& error) {
    RequirePrintable(error.what());
  }
}

void Queries(const std::string& bytes) {
  CheckReader(bytes, [](TextFile& file) {
    std::vector<std::string> words;
    for (const Query<Word>& query : ReadWordQueries(file)) {
      Word::Validate(Dictionary({}, utf8::Length(query.start)), query);
      words.insert(words.end(), {query.start, query.goal});
    }
    return words;
  });
  CheckReader(bytes, [](TextFile& file) {
    const Layout layout(std::vector<uint32_t>(36));
    std::vector<uint32_t> squares;
    for (const Query<Board>& query : ReadBoardQueries(file, layout)) {
      Board::Validate(layout, query);
      squares.insert(squares.end(), {query.start, query.goal});
    }
    return squares;
  });
}

void Boards(const std::string& bytes) {
  for (const BoardOptions options : {BoardOptions{}, {.squares = 4}, {.squares = 36}}) {
    CheckReader(bytes,
                [&](TextFile& file) {
                  const Layout layout = ReadBoard(file, options);
                  Require(!options.squares || layout.squares() == options.squares,
                          "--squares is obeyed");
                  return layout.jumps();
                },
                {{"", "matrix"}, {"", "jumps"}, {"", "counts"}});
  }
}

void Rewrites(const std::string& bytes) {
  CheckReader(bytes,
              [](TextFile& file) {
                const RewritePuzzle puzzle = ReadRewrite(file);
                Rewrite::Validate(puzzle.rules, puzzle.query);
                std::vector<Rule> all = puzzle.rules.list();
                all.push_back({puzzle.query.start, puzzle.query.goal});
                return all;
              },
              {{"", "rules"}});
}

void Arguments(const std::string& text) {
  const auto attempt = [](auto parse) {
    try {
      parse();
    } catch (const std::invalid_argument& error) {
      RequirePrintable(error.what());
    }
  };
  attempt([&] { Require(text::ParseNumber("--n", text, 3, 900) - 3 <= 897, "within range"); });
  attempt([&] { Require(text::ParseCount("--n", text, 0, 5'000) <= 5'000, "within range"); });
  attempt([&] { Require(text::ParseSize("--n", text) > 0, "a size is positive"); });
  attempt([&] { Require(text::ParseSeconds("--n", text) > 0, "a time is positive"); });
  attempt([&] { Require(utf8::IsValid(NormalizeWord(text)), "a word is UTF-8"); });
  RequirePrintable(text::UnknownName("name", text, {"plain", "tuned"}));
  RequirePrintable(DatasetName(text));
  Require(!read::Contains(DatasetName(text), "/"), "a dataset's name is one part of a row's");
}

}  // namespace

std::map<std::string, std::function<void(const std::string&)>> Targets() {
  return {{"text", Text},    {"words", Words},      {"affixes", AffixFiles}, {"queries", Queries},
          {"board", Boards}, {"rewrite", Rewrites}, {"arguments", Arguments}};
}

}  // namespace hops::fuzz
