#define ZLIB_CONST
#include <zlib.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>

#include "hops/datasets/text/arguments.h"
#include "hops/datasets/text/message.h"
#include "tests/fuzz/targets.h"
#include "tests/read/outcome.h"

namespace hops::test {
namespace {

using namespace std::string_literals;

std::string Text(TextFile& file) { return std::string(file.text()); }

std::string Gzip(const std::string& text) {
  z_stream stream = {};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, text.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string Repeated(const std::string& part, size_t times) {
  std::string text;
  while (times-- > 0) text += part;
  return text;
}

TEST(Text, DecodesEveryEncodingAndLineEnd) {
  ExpectReads(Text,
              {
                  {"", "", "none"},
                  {"a\r\nb\rc\n", "a\nb\nc\n", "none"},
                  {"\xEF\xBB\xBFx\n\xEF\xBB\xBFy\x1A", "x\ny", "none"},
                  {"\xFF\xFEx\0\xE4\0\r\0\n\0"s, "xä\n", "none"},
                  {"\xFE\xFF\0x\xD8\x3D\xDE\x00"s, "x😀", "none"},
                  {"\xFF\xFE\0\0x\0\0\0"s, "x"},
                  {"\0\0\xFE\xFF\0\0\0x"s, "x"},
                  {"h\0i\0\n\0"s, "hi\n"},
                  {"\0h\0i\0\n"s, "hi\n"},
                  {"\x34\x04\x30\x04\n\0\x3D\x04\x56\x04\n\0"s, "да\nні\n"},
                  {Repeated("\x04\x34", 20) + "\0\n\x04\x30\0\n"s, Repeated("д", 20) + "\nа\n"},
                  {"ok\nt\xFCr\n", "ok\ntür\n", "f:2: is not UTF-8, so Latin-1 was assumed"},
                  {"caf\xE9", "café", "Latin-1"},
                  {"\x9Cuf \x80", "œuf €", "Latin-1"},
                  {"a\u00A0b\u3000c\u200B\fd\u2028", "a b c d\n", "none"},
              });
}

TEST(Text, RefusesWhatIsNotText) {
  ExpectRefuses(
      Text,
      {
          {"one\ntwo\0\n"s, "f:2: is binary"},
          {"one\rtwo\x1B[0m", "f:2: is binary, not text: it holds the control character '\\x1b'"},
          {"\x7F"
           "ELF\2\1\1\0\0\0\0\0\0\0\0\0"s,
           "f:1: is binary"},
          {"PK\x03\x04", "f:1: is a binary zip archive"},
          {"\n<!DOCTYPE html>\n", "f:1: is a web page"},
          {"tür\nb\xC3", "f:2: the UTF-8 text ends inside a letter"},
          {"tür\nb\xE4r\n", "f:2: the UTF-8 text is damaged"},
          {"b\xE4r\ntür\n", "f:2: is not UTF-8, and may not be Windows-1252"},
          {"kot\nba\xB3"
           "a\n",
           "f:2: is not UTF-8, and may not be Windows-1252"},
          {"caf\x8Es\n", "f:1: is not UTF-8, and may not be Windows-1252"},
          {Repeated("tür\r\n", 900) + "b\xE4r\n", "f:901: the UTF-8 text is damaged"},
          {"\xEF\xBB\xBFx\xE4 \xE4 \xE4\n\n\n", "f:1: the UTF-8 text is damaged"},
          {"\xFF\xFEx\0\n\0y"s, "f:2: the UTF-16LE text ends inside a letter"},
          {"\xFF\xFE\x3D\xD8x\0"s, "f:1: the UTF-16LE text is damaged"},
          {"x" + Repeated("\u0301", 101), "f:1: a letter has more than the limit of 100 accents"},
      });
}

TEST(Text, UnpacksGzip) {
  const std::string long_text = Repeated("a line of text\n", 20'000);
  ExpectReads(Text, {{Gzip(long_text), long_text},
                     {Gzip("one\n") + Gzip("two\n") + "\0\0\0"s, "one\ntwo\n"},
                     {Gzip("\xFF\xFEx\0"s), "x"}});
}

TEST(Text, RefusesGzipCutAnywhereOrDamaged) {
  const std::string whole = Gzip("one\ntwo\n");
  for (size_t size = 2; size < whole.size(); ++size) {
    EXPECT_THAT([&] { TextFile("f", whole.substr(0, size)); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("truncated")));
  }
  std::string damaged = whole;
  damaged[damaged.size() - 6] ^= 1;
  ExpectRefuses(Text, {{damaged, "f:3: the gzip data is damaged"},
                       {whole + "more", "f:3: the gzip data is damaged"}});
}

TEST(Text, RefusesAGzipBomb) {
  const std::string bomb = Repeated(Gzip(std::string(1 << 20, 'a')), 2'000);
  ExpectRefuses(Text, {{bomb, "f: unpacks beyond the limit"}});
}

TEST(Text, ErrorsCarryTheirPartsAndPrintSafely) {
  const InputError error("a\x1B.txt", 7, "bad");
  EXPECT_STREQ(error.what(), "a\\x1b.txt:7: bad");
  EXPECT_EQ(error.file(), "a\x1B.txt");
  EXPECT_EQ(error.line(), 7);
  EXPECT_EQ(error.cause(), "bad");
  EXPECT_EQ(text::Printable("ä\u009B\xFF"), "ä\\xc2\\x9b\\xff");
}

TEST(Text, NamesADatasetAfterItsFile) {
  EXPECT_EQ(DatasetName("/usr/share/dict/american-english-insane"), "american-english-insane");
  EXPECT_EQ(DatasetName("lists/my words (2).txt.gz"), "my_words__2_");
  EXPECT_EQ(DatasetName("wörter.csv"), "wörter");
  EXPECT_EQ(DatasetName("w\xF6rter"), "w_rter");
  EXPECT_EQ(DatasetName("-"), "stdin");
}

TEST(Arguments, ParsesNumbersStrictly) {
  EXPECT_EQ(text::ParseNumber("--n", "010"), 10);
  EXPECT_EQ(text::ParseCount("--n", "100k"), 100'000);
  EXPECT_EQ(text::ParseCount("--n", "2G"), 2'000'000'000);
  EXPECT_EQ(text::ParseSize("--n", "512M"), 512U << 20);
  EXPECT_EQ(text::ParseSize("--n", "1.5 GiB"), 1536U << 20);
  EXPECT_EQ(text::ParseSize("--n", "4096"), 4096);
  EXPECT_EQ(text::ParseSeconds("--n", "0.5"), 0.5);
  EXPECT_EQ(text::ParseSeconds("--n", "2m"), 120);
  for (const char* bad : {"", "-1", "1x", "0x10", "nan", "inf", "k", "99999999999999999999G"}) {
    SCOPED_TRACE(bad);
    EXPECT_THROW(text::ParseNumber("--n", bad), std::invalid_argument);
    EXPECT_THROW(text::ParseCount("--n", bad), std::invalid_argument);
    EXPECT_THROW(text::ParseSize("--n", bad), std::invalid_argument);
    EXPECT_THROW(text::ParseSeconds("--n", bad), std::invalid_argument);
  }
  EXPECT_THROW(text::ParseNumber("--n", "7", 1, 6), std::invalid_argument);
  EXPECT_THROW(text::ParseCount("--n", "18446744073709552k"), std::invalid_argument);
  EXPECT_THROW(text::ParseSize("--n", "0"), std::invalid_argument);
  EXPECT_THROW(text::ParseSeconds("--n", "0"), std::invalid_argument);
}

TEST(Arguments, SuggestsTheNearestName) {
  const std::vector<std::string> names = {"plain", "flat_hash", "bidirectional", "tuned"};
  EXPECT_EQ(text::NearestName("tunde", names), "tuned");
  EXPECT_EQ(text::NearestName("Flat-Hash", names), "flat_hash");
  EXPECT_EQ(text::NearestName("bord", {"word", "board"}), "board");
  EXPECT_EQ(text::NearestName("bidi", names), "bidirectional");
}

TEST(FuzzTargets, HoldOnEverySampleCutAnywhere) {
  size_t samples = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(HOPS_SOURCE_DIR "/datasets/samples")) {
    std::ifstream stream(entry.path());
    const std::string bytes(std::istreambuf_iterator<char>(stream), {});
    ++samples;
    for (const auto& target : fuzz::Targets()) {
      for (size_t size = 0; size <= bytes.size(); ++size) {
        EXPECT_NO_THROW(target.second(bytes.substr(0, size)))
            << target.first << " on " << size << " bytes of " << entry.path();
      }
    }
  }
  EXPECT_GT(samples, 0);
}

}  // namespace
}  // namespace hops::test
