#include <uchardet.h>
#include <unicode/ucnv.h>

#include "hops/datasets/read/encoding.h"
#include "hops/datasets/read/guess.h"
#include "hops/support/utf8.h"

namespace hops::read {

// Only Windows-1252 is ever assumed. On word lists, uchardet can tell that another code page is in
// use, but too often not which, so its verdict is only suggested.
std::string GuessEncoding(std::string_view bytes, TextFile& file) {
  UErrorCode status = U_ZERO_ERROR;
  const auto size = static_cast<int32_t>(bytes.size());
  const char* marked = ucnv_detectUnicodeSignature(bytes.data(), size, nullptr, &status);
  if (marked != nullptr && bytes[0] != '+') return marked;  // UTF-7's mark is plain ASCII.
  // Without a mark, a line end shows UTF-16 and its byte order.
  const size_t end = bytes.find_first_of("\r\n");
  if (size % 2 == 0 && end != kNowhere && bytes[end ^ 1] == '\0')
    return end % 2 == 0 ? "UTF-16LE" : "UTF-16BE";
  // What begins as UTF-8 is UTF-8: a bad byte further on is damage.
  const size_t first = std::ranges::find_if_not(bytes, absl::ascii_isascii) - bytes.begin();
  if (first == bytes.size() || utf8::IsValid(bytes.substr(first, utf8::Width(bytes[first]))))
    return kUtf8;

  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), bytes.data(), std::min(bytes.size(), first + (1 << 20)));
  uchardet_data_end(detector.get());
  const std::string found = uchardet_get_charset(detector.get());
  const std::string western = Converted(bytes, "windows-1252").value_or("");
  // It is often wrong where accents are few, as in Dutch, and then tends to rare code pages.
  const bool other = (western.size() - bytes.size()) * 20 > Occurrences(bytes, '\n') &&
                     !Match<"$|MAC-CENTRAL|IBM852|VISCII|ISO-8859-(1|3|4|10|15)$">(found) &&
                     Converted(bytes, found) != western;
  // No Western word holds a symbol, or an accented capital after a small letter.
  const Groups odd = Find<R"(\pL[^\pL\x00-\x7F\xA0\xAD’´·–—…]\pL|\p{Ll}[^\P{Lu}A-Z])">(western);
  if (other || odd) {
    file.Fail(odd ? LineAt(western, odd[0].data() - western.data()) : LineAt(bytes, first),
              "is not UTF-8, and may not be Windows-1252 either: give its --encoding" +
                  (other ? ", perhaps " + found : ""));
  }
  file.Doubt(LineAt(bytes, first), "is not UTF-8, so Latin-1 was assumed", "--encoding");
  return "windows-1252";
}

}  // namespace hops::read
