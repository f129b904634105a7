#include "hops/datasets/read/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include "hops/datasets/read/limits.h"
#include "hops/datasets/read/lines.h"
#include "hops/datasets/read/simple.h"
#include "hops/datasets/read/unicode.h"
#include "hops/datasets/text/message.h"
#include "hops/support/utf8.h"

namespace hops::read {
namespace {

std::string ToUtf8(std::string_view bytes, const std::string& encoding, const TextFile& file) {
  std::optional<std::string> text = Converted(bytes, encoding);
  if (!text) file.Fail(0, "--encoding " + text::Quote(encoding) + " is unknown");
  const size_t bad = text->find("\uFFFD");
  if (bad == kNowhere) return *std::move(text);
  file.Fail(LineAt(*text, bad),
            "the " + encoding +
                (bad + 3 == text->size() ? " text ends inside a letter: the file is truncated"
                                         : " text is damaged, or is in another --encoding"));
}

// The next few lines from `at`.
std::string_view BlockAt(std::string_view text, size_t at) {
  constexpr size_t kLeastBytes = 1'024;
  const size_t end = text.find('\n', at + kLeastBytes);
  return text.substr(at, end == kNowhere ? kNowhere : end + 1 - at);
}

constexpr char32_t kDrop = 0x110000;

char32_t Tidied(char32_t letter) {
  if (letter == '\r' || letter == 0x85 || letter == 0x2028 || letter == 0x2029) return '\n';
  if (letter == '\v' || letter == '\f' || letter == 0xA0 || letter == 0x202F || letter == 0x3000 ||
      (letter >= 0x2000 && letter <= 0x200A)) {
    return ' ';
  }
  // Byte order marks, which joined files have in the middle too, and the zero-width space.
  return letter == 0xFEFF || letter == 0x200B ? kDrop : letter;
}

// Writes the tidy form of `block`, a part of `text`, at `kept`. Returns where it ends.
size_t TidyBlock(std::string_view block, std::string& text, size_t kept, const TextFile& file) {
  size_t marks = 0;
  for (size_t at = 0; at < block.size();) {
    const size_t begin = at;
    const char32_t letter = utf8::Next(block, at);
    if (letter == '\r' && block.substr(at).starts_with('\n')) continue;
    if (const char32_t tidied = Tidied(letter); tidied != letter) {
      if (tidied != kDrop) text[kept++] = static_cast<char>(tidied);
      continue;
    }
    if ((letter < ' ' && letter != '\n' && letter != '\t') || letter == 0x7F) {
      file.Fail(LineAt(text, kept),
                "is binary, not text: it holds the control character " +
                    text::Quote(block.substr(begin, 1)) +
                    (letter == 0 ? "; if it is text, give its --encoding" : ""));
    }
    marks = IsMark(letter) ? marks + 1 : 0;
    if (marks > kMaxMarksInARow) {
      file.Fail(LineAt(text, kept),
                "a letter has more than the limit of " + text::Counted(kMaxMarksInARow, "accent"));
    }
    for (size_t i = begin; i < at; ++i) text[kept++] = block[i];
  }
  return kept;
}

// In place, since the text only shrinks and may be most of the memory allowed.
void Tidy(std::string& text, const TextFile& file) {
  if (text.ends_with('\x1A')) text.pop_back();  // DOS's end of file.
  size_t kept = 0;
  for (size_t at = 0; at < text.size();) {
    const std::string_view block = BlockAt(text, at);
    if (IsSimple(block)) {
      if (kept != at) std::copy(block.begin(), block.end(), &text[kept]);
      kept += block.size();
    } else {
      // Converting the damaged text fails, with its line.
      if (!utf8::IsValid(block)) ToUtf8(text.erase(kept, at - kept), kUtf8, file);
      kept = TidyBlock(block, text, kept, file);
    }
    at += block.size();
  }
  text.resize(kept);
}

}  // namespace

std::optional<std::string> Converted(std::string_view bytes, const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer from(ucnv_open(encoding.c_str(), &status));
  if (U_FAILURE(status)) return std::nullopt;
  std::string text;
  icu::UnicodeString(bytes.data(), static_cast<int32_t>(bytes.size()), from.getAlias(), status)
      .toUTF8String(text);
  if (U_FAILURE(status)) throw std::bad_alloc();
  return text;
}

void RefuseOtherKinds(std::string_view bytes, const TextFile& file) {
  constexpr std::pair<std::string_view, const char*> kOtherFormats[] = {
      {"PK\x03\x04", "a binary zip archive or spreadsheet"},
      {"\xD0\xCF\x11\xE0", "a binary office document"},
      {"BZh91AY", "binary bzip2 data"},
      {"\xFD\x37zXZ", "binary xz data"},
      {"\x28\xB5\x2F\xFD", "binary zstd data"},
      {"%PDF-", "a binary PDF document"},
      {"{\\rtf", "a rich-text document"},
      {"<!DOCTYPE html", "a web page"},
      {"<!doctype html", "a web page"}};
  for (const auto& [magic, format] : kOtherFormats) {
    if (Trim(bytes).starts_with(magic))
      file.Fail(1, "is " + std::string(format) + "; unpack it or save it as plain text");
  }
}

std::string Decode(std::string bytes, const std::string& encoding, const TextFile& file) {
  if (encoding != kUtf8) bytes = ToUtf8(bytes, encoding, file);
  Tidy(bytes, file);
  return bytes;
}

}  // namespace hops::read
