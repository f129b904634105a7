#include "hops/datasets/read/word_sink.h"

#include <algorithm>
#include <array>
#include <set>
#include <stdexcept>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "hops/datasets/read/limits.h"
#include "hops/datasets/read/simple.h"
#include "hops/datasets/read/strings.h"
#include "hops/datasets/read/unicode.h"
#include "hops/datasets/text/message.h"
#include "hops/support/utf8.h"

namespace hops::read {
namespace {

// For each byte of a simple word, the letters that it begins. Any other byte has kEndsWord.
constexpr uint8_t kEndsWord = 2;
constexpr std::array<uint8_t, 256> kLettersOfByte = [] {
  std::array<uint8_t, 256> letters = {};
  for (unsigned byte = 0; byte < letters.size(); ++byte) {
    const bool ascii = ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') ||
                       (byte >= '0' && byte <= '9') || byte == '-' || byte == '.';
    letters[byte] = ascii || BeginsSimpleLetter(byte) ? 1 : (byte & 0xC0) == 0x80 ? 0 : kEndsWord;
  }
  return letters;
}();

}  // namespace

std::string NormalizeAt(const TextFile& file, size_t line, std::string_view word,
                        const WordOptions& options) {
  try {
    return NormalizeWord(word, options);
  } catch (const std::invalid_argument& error) {
    file.Fail(line, error.what());
  }
}

void WordSink::Take(std::string_view entry, size_t line) {
  // Most entries are small ASCII letters, and need nothing more.
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  std::string normal;
  if (entry.empty() || entry.size() > kMaxWordLetters || !std::ranges::all_of(entry, is_small)) {
    entry = Trim(entry);
    if (entry.empty()) return Skip("without a word", entry, line);
    // JSON's escapes can spell control characters.
    const auto breaks = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
    if (std::ranges::any_of(entry, breaks))
      return Skip("with a phrase in place of a word", entry, line);
    normal = NormalizeAt(file_, line, entry, options_);
    if (options_.lower_case_only && (HasCapital(entry) || !IsAlphabetic(entry)))
      return CheckCount(file_, line, ++entries_, kMaxEntries, "word");
    if (options_.letters_only && !IsAlphabetic(normal))
      return Skip("with characters other than letters", entry, line);
    entry = normal;
  }
  CheckCount(file_, line, ++entries_, kMaxEntries, "word");
  ++words_;
  if (!options_.length || utf8::Length(entry) == options_.length) list_.Add(entry);
}

void WordSink::TakeSimpleLines(Lines& lines) {
  // With --letters-only, a note counts the skipped entries of every length.
  const size_t only = options_.letters_only ? 0 : options_.length.value_or(0);
  for (;;) {
    const std::string_view rest = lines.rest();
    size_t size = 0;
    size_t letters = 0;
    for (; size < rest.size(); ++size) {
      const uint8_t more = kLettersOfByte[static_cast<uint8_t>(rest[size])];
      if (more == kEndsWord) break;
      letters += more;
    }
    if (size == 0 || size == rest.size() || rest[size] != '\n') return;
    const std::string_view word = lines.Pass(size);
    if (only == 0 || letters == only || letters > kMaxWordLetters || entries_ == kMaxEntries) {
      Take(word, lines.number());
    } else {
      ++entries_;
      LeaveOut();
    }
  }
}

void WordSink::Skip(std::string_view reason, std::string_view entry, size_t line) {
  CheckCount(file_, line, ++entries_, kMaxEntries, "word");
  for (Skipped& skipped : skipped_) {
    if (skipped.reason != reason) continue;
    ++skipped.count;
    return;
  }
  skipped_.push_back({reason, text::Quote(entry), line, 1});
}

void WordSink::CheckSuspects(const std::string& way_out) const {
  if (options_.lower_case_only) return;  // They are left out, whatever they hide.
  const auto for_each_part = [&](auto visit) {
    for (const auto& [line, entry] : suspects_) {
      for (const std::string_view run : RunsOfLetters(entry)) {
        if (run.size() > 1) visit(NormalizeAt(file_, line, run, options_), entry, line);
      }
    }
  };
  absl::flat_hash_set<std::string> unlisted;
  std::set<size_t> lengths;
  for_each_part([&](const std::string& word, const std::string&, size_t) {
    unlisted.insert(word);
    lengths.insert(utf8::Length(word));
  });
  for (const size_t length : lengths) {
    for (Lines words(list_.LinesOf(length)); !words.rest().empty();)
      unlisted.erase(ToAbsl(words.NextRaw()));
  }
  for_each_part([&](const std::string& word, const std::string& entry, size_t line) {
    if (!unlisted.contains(word)) return;
    file_.Fail(line, text::Quote(entry) + " would hide the word " + text::Quote(word) +
                         ": write each word as the other lines do, or give " + way_out);
  });
}

WordList WordSink::Finish(TextFile& file) {
  for (const auto& [line, note] : notes_) file.Note(line, note);
  for (const Skipped& skipped : skipped_) {
    const std::string note = "skipped " + text::Counted(skipped.count, "line") + " " +
                             std::string(skipped.reason) +
                             (skipped.count == 1 ? ": " : ", first ") + skipped.first;
    if (words_ == 0) file.Fail(skipped.line, "holds no words; " + note);
    file.Note(skipped.line, note);
  }
  if (words_ == 0) file.Fail(0, "holds no words");
  return std::move(list_);
}

}  // namespace hops::read
