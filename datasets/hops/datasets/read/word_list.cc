#include <algorithm>
#include <stdexcept>
#include <utility>

#include "hops/datasets/read.h"
#include "hops/datasets/read/limits.h"
#include "hops/datasets/read/lines.h"
#include "hops/datasets/read/unicode.h"
#include "hops/datasets/text/message.h"
#include "hops/support/array.h"
#include "hops/support/utf8.h"

namespace hops {

std::string NormalizeWord(std::string_view word, const WordOptions& options) {
  if (word.empty()) throw std::invalid_argument("a word has at least one letter");
  const bool ascii = utf8::IsAscii(word);
  if (!ascii && !utf8::IsValid(word)) {
    throw std::invalid_argument(text::Quote(word) + " is not UTF-8");
  }
  if (word.size() > read::kMaxWordLetters && utf8::Length(word) > read::kMaxWordLetters) {
    throw std::invalid_argument(text::Quote(word) + " is longer than the limit of " +
                                text::Counted(read::kMaxWordLetters, "letter"));
  }
  if (ascii)
    return options.keep_case ? std::string(word) : absl::AsciiStrToLower(read::ToAbsl(word));
  return options.keep_case ? read::Nfc(word) : read::LowerNfc(word);
}

void WordList::Add(std::string_view word) {
  Group& group = groups_[utf8::Length(word)];
  group.lines.append(word).push_back('\n');
  ++group.count;
  ++count_;
}

size_t WordList::Count(size_t length) const {
  const auto group = groups_.find(length);
  return group == groups_.end() ? 0 : group->second.count;
}

size_t WordList::UsualLength() const {
  constexpr size_t kClassic = 5;
  if (groups_.empty() || groups_.contains(kClassic)) return kClassic;
  const auto fewer = [](const auto& a, const auto& b) { return a.second.count < b.second.count; };
  return std::max_element(groups_.begin(), groups_.end(), fewer)->first;
}

std::string_view WordList::LinesOf(size_t length) const {
  const auto group = groups_.find(length);
  return group == groups_.end() ? std::string_view() : group->second.lines;
}

Dictionary WordList::OfLength(size_t length) const {
  std::vector<std::string> words;
  words.reserve(Count(length));
  internal::AdviseHugePages(words.data(), words.capacity() * sizeof(std::string));
  for (read::Lines lines(LinesOf(length)); !lines.rest().empty();)
    words.emplace_back(lines.NextRaw());
  return {std::move(words), length};
}

}  // namespace hops
