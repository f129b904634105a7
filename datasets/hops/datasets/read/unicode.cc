#include "hops/datasets/read/unicode.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <new>

#include "hops/support/utf8.h"

namespace hops::read {
namespace {

std::string Normalized(std::string_view text, const icu::Normalizer2* (*form)(UErrorCode&)) {
  UErrorCode status = U_ZERO_ERROR;
  std::string normal;
  icu::StringByteSink<std::string> sink(&normal);
  if (const icu::Normalizer2* const own = form(status))
    own->normalizeUTF8(0, text, sink, nullptr, status);
  if (U_FAILURE(status)) throw std::bad_alloc();
  return normal;
}

bool Is(char32_t letter, uint32_t categories) {
  return (U_GET_GC_MASK(static_cast<UChar32>(letter)) & categories) != 0;
}

char32_t Lower(char32_t letter) {
  return static_cast<char32_t>(u_tolower(static_cast<UChar32>(letter)));
}

bool All(std::string_view text, auto holds) {
  for (size_t at = 0; at < text.size();) {
    if (!holds(utf8::Next(text, at))) return false;
  }
  return true;
}

}  // namespace

std::string Nfc(std::string_view text) {
  return Normalized(text, icu::Normalizer2::getNFCInstance);
}
std::string Nfkc(std::string_view text) {
  return Normalized(text, icu::Normalizer2::getNFKCInstance);
}

std::string LowerNfc(std::string_view text) {
  constexpr char32_t kCapitalSigma = 0x3A3;
  constexpr char32_t kFinalSigma = 0x3C2;
  // Composing first makes both normal forms lower alike; composing again joins the small letters
  // whose capitals have no composed form.
  std::string composed = Nfc(text);
  if (All(composed, [](char32_t letter) { return Lower(letter) == letter; })) return composed;
  std::string lower;
  lower.reserve(composed.size());
  for (size_t at = 0; at < composed.size();) {
    const char32_t letter = utf8::Next(composed, at);
    const bool final = letter == kCapitalSigma && at == composed.size() && !lower.empty();
    utf8::Append(final ? kFinalSigma : Lower(letter), lower);
  }
  return Nfc(lower);
}

bool IsMark(char32_t letter) { return letter >= 0x300 && Is(letter, U_GC_M_MASK); }

bool IsAlphabetic(std::string_view text) {
  return All(text, [](char32_t letter) { return Is(letter, U_GC_L_MASK | U_GC_M_MASK); });
}

bool HasCapital(std::string_view text) {
  return !All(text, [](char32_t letter) { return !Is(letter, U_GC_LU_MASK | U_GC_LT_MASK); });
}

std::vector<std::string_view> RunsOfLetters(std::string_view text) {
  std::vector<std::string_view> runs;
  for (size_t at = 0, begin = 0; begin < text.size();) {
    const size_t end = at;
    if (at < text.size() && Is(utf8::Next(text, at), U_GC_L_MASK | U_GC_M_MASK)) continue;
    if (end > begin) runs.push_back(text.substr(begin, end - begin));
    begin = at;
  }
  return runs;
}

bool IsInScriptsOf(std::string_view word, std::u32string_view alphabet) {
  const auto script = [](char32_t letter) {
    UErrorCode status = U_ZERO_ERROR;
    const bool western =
        letter <= 0xFF || std::u32string_view(U"ŒœŠšŽžŸƒ").find(letter) != std::u32string::npos;
    return std::pair(uscript_getScript(static_cast<UChar32>(letter), &status), western);
  };
  return All(word, [&](char32_t letter) {
    return !Is(letter, U_GC_L_MASK) || std::ranges::count(alphabet, script(letter), script) > 0;
  });
}

}  // namespace hops::read
