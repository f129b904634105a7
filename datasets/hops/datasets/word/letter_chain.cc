#include "hops/datasets/word/letter_chain.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <string_view>

#include "hops/search/flat_table.h"

namespace hops::datasets {
namespace {

constexpr size_t kMaxDrawsAWord = 50;
constexpr size_t kDrawnAhead = 32;

}  // namespace

LetterChain::LetterChain(uint32_t spread, Random& random)
    : followers_(kLetters + 1, "esarioltnudycpmhbgkfwvzjxq") {
  // Integers only, so that every machine draws the same.
  std::array<uint64_t, kLetters> weights = {uint64_t{1} << 40};
  for (size_t rank = 1; rank < kLetters; ++rank) {
    weights[rank] = weights[rank - 1] * spread / kUniform;
  }
  std::partial_sum(weights.begin(), weights.end(), weights.begin());
  for (uint8_t rank = 0; rank < kLetters; ++rank) {
    ranks_.resize(weights[rank] * kTickets / weights.back(), rank);
  }
  // All rankings are small changes to one, as a language has common and rare letters.
  for (std::string& ranking : followers_) {
    for (size_t rank = 0; rank + 1 < kLetters; ++rank) {
      std::swap(ranking[rank], ranking[random.Between(rank, std::min(rank + 4, kLetters - 1))]);
    }
  }
}

std::string LetterChain::Spell(size_t length, Random& random) const {
  std::string word(length, ' ');
  Respell(word, random);
  return word;
}

void LetterChain::Respell(std::string& word, Random& random) const {
  for (size_t position = 0; position < word.size(); ++position)
    word[position] = Letter(word, position, random);
}

std::vector<std::string> LetterChain::DistinctWords(size_t count, size_t length,
                                                    Random& random) const {
  std::vector<std::string> words;
  words.reserve(count);  // The set points into it.
  internal::FlatSet<std::string_view> seen;
  seen.reserve(count);
  // A few words are drawn ahead, so that their places in the set are fetched together.
  std::vector<std::string> drawn(kDrawnAhead, std::string(length, ' '));
  for (size_t draws = 0; words.size() < count;) {
    const auto next = std::span(drawn).first(std::min(drawn.size(), count - words.size()));
    for (std::string& word : next) Respell(word, random);
    for (const std::string& word : next) seen.prefetch(word);
    for (const std::string& word : next) {
      if (draws++ > kMaxDrawsAWord * (words.size() + 1000)) return words;
      if (!seen.insert(words.emplace_back(word)).second) words.pop_back();
    }
  }
  return words;
}

}  // namespace hops::datasets
