// Internal. The words of a Hunspell dictionary. Its library can check a word but cannot list them,
// so each stem's affixes propose forms, and the library says which of those are words.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "hops/datasets/read/word_sink.h"

namespace hops::read {

// As bytes, since flags need not be text.
struct HunspellFiles {
  std::string dic;
  std::string aff;
  std::string aff_name;
  std::string encoding;
};

bool IsDicName(std::string_view path);

// Null unless `path` is a .dic file with an .aff file beside it. `bytes` are the former's.
std::shared_ptr<const HunspellFiles> LoadHunspellFiles(const std::string& path,
                                                       const std::string& bytes);

struct DicLine {
  std::string stem;
  std::string_view flags;
};

// "STEM/FLAGS", which ends at a tab or a field such as "po:noun". "\/" is a slash.
DicLine SplitDicLine(std::string_view line);

// A .dic file without its flags, which may be any bytes. UTF-16 and UTF-32 come back as they are.
std::string WithoutAffixFlags(const std::string& bytes);

// For a file that was opened along with its .aff file.
void ExpandHunspell(const TextFile& file, const WordOptions& options, WordSink& sink);

}  // namespace hops::read
