#include <filesystem>
#include <utility>

#include "hops/datasets/read.h"
#include "hops/datasets/read/bytes.h"
#include "hops/datasets/read/encoding.h"
#include "hops/datasets/read/guess.h"
#include "hops/datasets/read/hunspell.h"
#include "hops/datasets/read/strings.h"
#include "hops/datasets/text/message.h"
#include "hops/support/utf8.h"

namespace hops {
namespace {

std::string Located(const std::string& file, size_t line, const std::string& message) {
  return text::Printable(file + (line == 0 ? "" : ":" + std::to_string(line)) + ": " + message);
}

}  // namespace

InputError::InputError(std::string file, size_t line, std::string cause)
    : std::runtime_error(Located(file, line, cause)),
      file_(std::move(file)),
      line_(line),
      cause_(std::move(cause)) {}

TextFile TextFile::Open(const std::string& path, const FileOptions& options) {
  std::string bytes = read::LoadBytes(path);
  const bool dic = options.format == "hunspell" || (options.format.empty() && options.column == 0);
  auto both = dic ? read::LoadHunspellFiles(path, bytes) : nullptr;
  if (!both) return {read::NameOf(path), std::move(bytes), options};
  TextFile file(path, both->dic,
                {options.encoding.empty() ? both->encoding : options.encoding, "hunspell"});
  file.options_.format = options.format;
  file.hunspell_ = std::move(both);
  return file;
}

TextFile::TextFile(std::string name, std::string bytes, const FileOptions& options)
    : TextFile(std::move(name), std::move(bytes), options, 0) {}

TextFile::TextFile(std::string name, std::string bytes, const FileOptions& options,
                   size_t lines_above)
    : name_(std::move(name)), options_(options), lines_above_(lines_above) {
  bytes = read::Unpack(std::move(bytes), name_);
  read::RefuseOtherKinds(bytes, *this);
  if (options.format == "hunspell") bytes = read::WithoutAffixFlags(bytes);
  const std::string encoding =
      options.encoding.empty() ? read::GuessEncoding(bytes, *this) : options.encoding;
  text_ = read::Decode(std::move(bytes), encoding, *this);
}

void TextFile::Note(size_t line, const std::string& note) {
  notes_.push_back(Located(name_, line == 0 ? 0 : lines_above_ + line, note));
}

void TextFile::Doubt(size_t line, const std::string& guess, const std::string& flag) {
  Note(line, guess + "; " + flag + " overrules that");
  doubts_ += (doubts_.empty() ? "" : "; ") + notes_.back();
}

void TextFile::Fail(size_t line, std::string cause) const {
  throw InputError(name_, line == 0 ? 0 : lines_above_ + line, std::move(cause));
}

std::string DatasetName(std::string_view path) {
  if (path == "-") return "stdin";
  std::filesystem::path file(path);
  if (file.extension() == ".gz") file = file.stem();
  std::string name = file.stem().string();
  const bool unicode = utf8::IsValid(name) && text::Printable(name) == name;
  for (char& c : name) {
    const bool ascii = static_cast<unsigned char>(c) < 0x80;
    const bool plain = absl::ascii_isalnum(c) || c == '-';
    if (ascii ? !plain && c != '.' : !unicode) c = '_';
  }
  return name.empty() ? "file" : name;
}

}  // namespace hops
