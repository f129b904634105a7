#include "hops/word.h"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "hops/search/flat_table.h"
#include "hops/support/utf8.h"

namespace hops {
namespace {

using Hash = absl::Hash<std::string>;

// Most lists have no repeats, which a table of hashes shows in half the memory of one of words.
internal::FlatSet<size_t> RepeatedHashes(const std::vector<std::string>& words) {
  internal::FlatSet<size_t> seen;
  internal::FlatSet<size_t> repeated;
  seen.reserve(words.size());
  std::array<size_t, 32> hashes;
  for (size_t first = 0; first < words.size(); first += hashes.size()) {
    const size_t count = std::min(hashes.size(), words.size() - first);
    for (size_t i = 0; i < count; ++i) seen.prefetch(hashes[i] = Hash()(words[first + i]));
    for (size_t i = 0; i < count; ++i) {
      if (!seen.insert(hashes[i]).second) repeated.insert(hashes[i]);
    }
  }
  return repeated;
}

void RemoveRepeats(std::vector<std::string>& words) {
  const internal::FlatSet<size_t> repeated = RepeatedHashes(words);
  if (repeated.size() == 0) return;
  internal::FlatSet<std::string_view> seen;
  size_t kept = 0;
  for (size_t i = 0; i < words.size(); ++i) {
    // The set points into the kept part, so a word moves there before it is looked up.
    if (i != kept) words[kept] = std::move(words[i]);
    if (!repeated.contains(Hash()(words[kept])) || seen.insert(words[kept]).second) ++kept;
  }
  words.resize(kept);
}

std::u32string AlphabetOf(const std::vector<std::string>& words) {
  std::vector<uint8_t> seen(128);
  for (const std::string& word : words) {
    for (size_t at = 0; at < word.size();) {
      const char32_t letter = utf8::Next(word, at);
      if (letter >= seen.size()) seen.resize(letter + 1);
      seen[letter] = 1;
    }
  }
  std::u32string alphabet;
  for (char32_t letter = 0; letter < seen.size(); ++letter) {
    if (seen[letter] != 0) alphabet.push_back(letter);
  }
  return alphabet;
}

size_t LengthOf(std::string_view word) {
  if (utf8::IsAscii(word)) return word.size();
  if (!utf8::IsValid(word)) throw std::invalid_argument("a word is not UTF-8");
  return utf8::Length(word);
}

}  // namespace

Dictionary::Dictionary(std::vector<std::string> words, size_t length)
    : words_(std::move(words)), length_(length) {
  if (length == 0) throw std::invalid_argument("a word has at least one letter");
  std::erase_if(words_, [length](const std::string& word) { return LengthOf(word) != length; });
  RemoveRepeats(words_);
  words_.shrink_to_fit();
  alphabet_ = AlphabetOf(words_);
}

bool Dictionary::Contains(std::string_view word) const {
  return std::find(words_.begin(), words_.end(), word) != words_.end();
}

void Word::Validate(const Dictionary& dictionary, const Query<Word>& query) {
  for (const std::string* word : {&query.start, &query.goal}) {
    if (LengthOf(*word) != dictionary.length()) {
      throw std::invalid_argument("'" + *word + "' does not have " +
                                  std::to_string(dictionary.length()) + " letters");
    }
  }
}

bool Word::IsMove(const Dictionary& dictionary, const Query<Word>& query, const State& from,
                  const State& to) {
  return utf8::IsValid(from) && utf8::IsValid(to) && utf8::Length(from) == utf8::Length(to) &&
         utf8::Distance(from, to) == 1 && (to == query.goal || dictionary.Contains(to));
}

}  // namespace hops
