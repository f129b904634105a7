#include "hops/datasets/read/hunspell.h"

#include <sys/mman.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <hunspell.hxx>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "hops/datasets/read/affixes.h"
#include "hops/datasets/read/bytes.h"
#include "hops/datasets/read/encoding.h"
#include "hops/datasets/read/limits.h"
#include "hops/datasets/read/simple.h"
#include "hops/datasets/text/message.h"
#include "hops/support/utf8.h"

namespace hops::read {
namespace {

// Gives bytes a path, since the library reads nothing but files.
class MemoryFile {
 public:
  explicit MemoryFile(const std::string& bytes)
      : descriptor_(memfd_create("hops", MFD_CLOEXEC)),
        path_("/proc/self/fd/" + std::to_string(descriptor_)) {
    if (descriptor_ >= 0 && std::ofstream(path_) << bytes << std::flush) return;
    const int cause = errno;
    close(descriptor_);
    throw std::system_error(cause, std::generic_category(), "Hunspell cannot be given its files");
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  const char* path() const { return path_.c_str(); }

 private:
  int descriptor_;
  std::string path_;
};

[[noreturn]] void RefuseToExpand(const TextFile& file, size_t line, const std::string& cause) {
  file.Fail(line, cause + "; --format hunspell reads the stems alone");
}

// Refuses a .dic file that the library would misread without a word.
void CheckDic(const TextFile& file, const HunspellFiles& files) {
  if (!Match<R"(\x{FEFF}?[ \t]*[1-9]\d{0,6}\s)">(files.dic) || !Contains(files.dic, "\n"))
    RefuseToExpand(file, 1, "a Hunspell dictionary begins with a line that counts its stems");
  if (file.options().encoding != files.encoding &&
      Converted(files.dic, file.options().encoding) != Converted(files.dic, files.encoding))
    RefuseToExpand(file, 0,
                   "its .aff file says " + text::Quote(files.encoding) + ", not --encoding");
  if (files.encoding != kUtf8 && !utf8::IsAscii(files.dic) && utf8::IsValid(files.dic)) {
    RefuseToExpand(file, 0, "is UTF-8, but its .aff file says " + text::Quote(files.encoding));
  }
  // A few such lines are an author's slips, but most mean that the file was saved wrongly.
  ptrdiff_t lead = 0;
  for (Lines lines(files.dic, 2); !lines.rest().empty();) {
    const std::string_view line = lines.NextRaw();
    if (Trim(line).empty()) continue;
    const bool spaced = Trim(line).data() != line.data() || line.ends_with(' ') ||
                        line.ends_with(" \r") || line.ends_with(" \t");
    lead += spaced ? 1 : -1;
  }
  if (lead > 0)
    RefuseToExpand(file, 2, "Hunspell would take the spaces around the stems for letters");
}

// The forms of all stems, one a line. Asking the library about them is most of the work, so those
// of another length are left out, and the limit is met before the first is asked.
std::string ProposeForms(const TextFile& file, const Affixes& affixes, std::optional<size_t> length,
                         WordSink& sink) {
  const HunspellFiles& files = *file.hunspell();
  const bool utf8 = files.encoding == kUtf8;
  size_t count = 0;
  std::string forms;
  for (Lines lines(files.dic, 2); !lines.rest().empty();) {
    const DicLine entry = SplitDicLine(lines.NextRaw());
    if (entry.stem.empty() || IsComment(entry.stem)) continue;
    if (Contains(entry.stem, " ")) {
      const std::string shown = Converted(entry.stem, files.encoding).value_or("");
      sink.Skip("with a space in the stem", shown, lines.number());
      continue;
    }
    affixes.ForEachForm(entry.stem, entry.flags, [&](const std::string& form) {
      if (++count > kMaxEntries) {
        RefuseToExpand(
            file, lines.number(),
            "its affixes give more than the limit of " + text::Counted(kMaxEntries, "word"));
      }
      const std::string word = affixes.Spelt(form);
      // NFC may shorten a word that is not simple.
      const size_t letters = utf8 ? utf8::Length(word) : word.size();
      if (length && letters != length && (!utf8 || IsSimple(word))) return sink.LeaveOut();
      if (!word.empty() && (!utf8 || utf8::IsValid(word))) (forms += word) += '\n';
    });
  }
  return forms;
}

// Whether the dictionary insists on this form's capitals, by forbidding it in another case.
bool ForbidsFolding(Hunspell& library, const std::string& form) {
  const std::string lower = absl::AsciiStrToLower(form);
  const auto is_forbidden = [&](const std::string& spelling) {
    int info = 0;
    return !library.spell(spelling, &info) && (info & SPELL_FORBIDDEN) != 0;
  };
  return lower != form && (is_forbidden(lower) || is_forbidden(absl::AsciiStrToUpper(form)));
}

}  // namespace

bool IsDicName(std::string_view path) { return bool(Find<R"((?i)\.dic(\.gz)?$)">(path)); }

std::shared_ptr<const HunspellFiles> LoadHunspellFiles(const std::string& path,
                                                       const std::string& bytes) {
  if (!IsDicName(path)) return nullptr;
  const std::string stem = path.substr(0, path.rfind('.', path.size() - 4));
  for (const char* ending : {".aff", ".AFF", ".aff.gz"}) {
    const std::string name = stem + ending;
    if (std::error_code ignored; !std::filesystem::exists(name, ignored)) continue;
    HunspellFiles files = {Unpack(bytes, path), Unpack(LoadBytes(name), name), name, ""};
    files.encoding = EncodingOfAffixes(files.aff);
    return std::make_shared<const HunspellFiles>(std::move(files));
  }
  return nullptr;
}

DicLine SplitDicLine(std::string_view line) {
  line = line.substr(0, line.find_first_of("\t\r"));
  for (size_t colon = line.find(':', 4); colon != kNowhere; colon = line.find(':', colon + 1)) {
    if (line[colon - 3] == ' ') line = Trim(line.substr(0, colon - 3));
  }
  size_t slash = line.find('/', 1);
  while (slash != kNowhere && line[slash - 1] == '\\') slash = line.find('/', slash + 1);
  return {absl::StrReplaceAll(ToAbsl(line.substr(0, slash)), {{"\\/", "/"}}),
          slash == kNowhere ? "" : line.substr(slash + 1)};
}

std::string WithoutAffixFlags(const std::string& bytes) {
  if (Contains(bytes, std::string_view("\0\n", 2)) || Contains(bytes, std::string_view("\n\0", 2)))
    return bytes;
  std::string kept;
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    const std::string_view text = Trim(line);
    const std::string_view flags = IsComment(text) ? "" : SplitDicLine(text).flags;
    kept += flags.empty() ? line : line.substr(0, flags.data() - line.data());
    kept += rest.substr(line.size(), 1);
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  return kept;
}

void ExpandHunspell(const TextFile& file, const WordOptions& options, WordSink& sink) {
  const HunspellFiles& files = *file.hunspell();
  CheckDic(file, files);
  const Affixes affixes(files.aff_name, files.aff);
  // The library gives up on an .aff file at its first error, and then rejects words in silence. A
  // last line that it has read shows that it got through.
  Hunspell library(MemoryFile(files.aff + "\nVERSION whole\n").path(),
                   MemoryFile(files.dic).path());
  if (library.get_version_cpp() != "whole")
    RefuseToExpand(file, 0, "Hunspell cannot read all of " + text::Quote(files.aff_name));

  const std::string forms = ProposeForms(file, affixes, options.length, sink);
  for (Lines lines(forms); !lines.rest().empty();) {
    const std::string form(lines.NextRaw());
    if (!library.spell(form) || (!options.keep_case && ForbidsFolding(library, form))) continue;
    const bool as_is = files.encoding == kUtf8 || utf8::IsAscii(form);
    sink.Take(as_is ? form : Converted(form, files.encoding).value_or(""), 0);
  }
  if (affixes.has_compounds())
    sink.Note(0, "the compounds that Hunspell would join of these words were left out");
}

}  // namespace hops::read
