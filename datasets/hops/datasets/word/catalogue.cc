#include "hops/datasets/catalogue.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "hops/datasets/headline.h"
#include "hops/datasets/read.h"
#include "hops/datasets/support/digest.h"
#include "hops/datasets/text/message.h"
#include "hops/datasets/word/generate.h"
#include "hops/datasets/word/winding.h"
#include "hops/datasets/word/workload.h"

namespace hops {
namespace {

using datasets::Density;
using datasets::Pairs;
using datasets::WordReference;

enum class Family { kSparse, kDense, kWinding };

struct Generated {
  Tier tier;
  const char* name;
  Family family;
  size_t words;
  Pairs pairs;
  size_t queries;
  const char* digest;
  std::vector<std::string> phases = {"prepare", "query"};
};

const std::vector<Generated>& GeneratedDatasets() {
  using enum Family;
  using enum Pairs;
  using enum Tier;
  static const std::vector<std::string> ranked = {"prepare", "query", "floor", "race"};
  static const std::vector<std::string> race = {"race"};
  static const std::vector<std::string> sets = {"sets"};
  static const std::vector<std::string> with_all = {"prepare", "query", "floor",
                                                    "batch",   "stats", "race"};
  static const std::vector<Generated> table = {
      {kSmoke, "dense-far-1k", kDense, 1'000, kFar, 16, "917a00cb0e49aa2f", with_all},
      {kSmoke, "sparse-unreachable-1k", kSparse, 1'000, kUnreachable, 4, "fe046b6981b5ad85"},
      {kSmoke, "sparse-walk-1k", kSparse, 1'000, kWalk, 4, "025e4b9294e1e9eb", sets},

      {kStandard, "sparse-near-10k", kSparse, 10'000, kNear, 32, "e9ce5123f61add52"},
      {kStandard, "sparse-far-10k", kSparse, 10'000, kFar, 32, "b221afddb6107321", ranked},
      {kStandard, "sparse-unreachable-10k", kSparse, 10'000, kUnreachable, 4, "866cd5a60bdf4398"},
      {kStandard, "dense-near-10k", kDense, 10'000, kNear, 32, "6c43b569c447ce33"},
      {kStandard, "dense-far-10k", kDense, 10'000, kFar, 32, "b51e5eddb7c8f7c3", ranked},
      {kStandard, "dense-unreachable-10k", kDense, 10'000, kUnreachable, 4, "07e493ebd42021c0"},

      {kStandard, "sparse-near-100k", kSparse, 100'000, kNear, 32, "effa3196d80dfe48"},
      {kStandard, "sparse-far-100k", kSparse, 100'000, kFar, 32, "bea830192716b3ae", ranked},
      {kStandard, "sparse-unreachable-100k", kSparse, 100'000, kUnreachable, 4, "ce9b21023115e085"},
      {kStandard, "dense-near-100k", kDense, 100'000, kNear, 32, "d180b9334a26a594"},
      {kStandard, "dense-far-100k", kDense, 100'000, kFar, 32, "1e086e02c6f42730", ranked},
      {kStandard, "dense-unreachable-100k", kDense, 100'000, kUnreachable, 4, "0ae621821d8c312f"},

      {kStandard, "sparse-near-1m", kSparse, 1'000'000, kNear, 16, "190e60b7e0bcb460"},
      {kStandard, "sparse-far-1m", kSparse, 1'000'000, kFar, 16, "559ee3d016bbeda6", ranked},
      {kStandard, "dense-far-1m", kDense, 1'000'000, kFar, 16, "c727aa37788b4cfd", ranked},
      {kStandard, "dense-unreachable-1m", kDense, 1'000'000, kUnreachable, 4, "a1801ac55c682ce1"},
      // Enough distinct pairs that no cache remembers one until it comes round again.
      {kStandard, "dense-many-1m", kDense, 1'000'000, kFar, 512, "545d008596e0807f", {"batch"}},

      {kStandard, "winding-apart-10k", kWinding, 10'000, kApart, 4, "4222156d977d979d", race},
      {kStandard, "winding-far-10k", kWinding, 10'000, kFar, 4, "5c6306a26caa3863", race},
      {kStandard, "winding-far-100k", kWinding, 100'000, kFar, 4, "98f6374452d8f0b6", race},
      {kStandard, "winding-far-1m", kWinding, 1'000'000, kFar, 4, "85057702a0224504", race},

      {kStandard, "sparse-walk-10k", kSparse, 10'000, kWalk, 4, "fee7abbbf8424aba", sets},
      {kStandard, "sparse-walk-500k", kSparse, 500'000, kWalk, 4, "20554bdcd41beebb", sets},

      {kLarge, "winding-apart-100k", kWinding, 100'000, kApart, 4, "7bf270dc20f0242c", race},
      {kLarge, "sparse-unreachable-1m", kSparse, 1'000'000, kUnreachable, 4, "28c75b57798b2e12"},
      {kLarge, "dense-near-1m", kDense, 1'000'000, kNear, 16, "ff2fcfc756d94626"},
      {kLarge, "sparse-far-10m", kSparse, 10'000'000, kFar, 16, "83a00de2ac6637f8", ranked},
      {kLarge, "dense-far-10m", kDense, 10'000'000, kFar, 16, "e4e70a39b0a1461a", ranked},
  };
  return table;
}

// Enough for a search from both ends. The race gives the others their figures, so on the large
// sizes a pass from one end is stopped within a second.
uint64_t PassBudget(size_t words, Pairs pairs) {
  if (words <= 10'000) return 300'000'000;
  return std::max<uint64_t>(pairs == Pairs::kUnreachable ? 12'000'000 : 50'000'000, 10 * words);
}

std::string About(const Generated& row) {
  constexpr const char* kFamilies[] = {"generated words with about 5 neighbours each",
                                       "generated words with about 11 neighbours each",
                                       "generated words in families joined by few bridges"};
  constexpr const char* kPairs[] = {
      "pairs three moves apart", "goals outside the largest component", "random connected pairs",
      "unreachable pairs from two large components", "the ends of short random walks"};
  return text::Grouped(row.words) + " " + kFamilies[static_cast<size_t>(row.family)] + "; " +
         kPairs[static_cast<size_t>(row.pairs)] + ".";
}

Dictionary GenerateDictionary(Family family, size_t words) {
  if (family == Family::kWinding) {
    const size_t length = datasets::WindingLength(words);
    return {datasets::GenerateWindingWords(words, length), length};
  }
  const auto recipe = datasets::WordRecipe::For(
      words, family == Family::kDense ? Density::kDense : Density::kSparse);
  return {datasets::GenerateWords(recipe), recipe.length};
}

// A dictionary is made once for as long as a workload on it lives.
class Dictionaries {
 public:
  std::shared_ptr<const WordReference> Get(const std::string& name, auto make) {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<const WordReference> reference = alive_[name].lock();
    if (!reference) alive_[name] = reference = std::make_shared<WordReference>(make());
    return reference;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<const WordReference>> alive_;
};

Dataset<Word> Generate(const Generated& row, const std::shared_ptr<Dictionaries>& dictionaries) {
  const std::string name = row.name;
  const std::string input = name.substr(0, name.find('-')) + " " + std::to_string(row.words);
  const auto load = [&row, dictionaries, input] {
    return datasets::WordWorkload(
        dictionaries->Get(input, [&] { return GenerateDictionary(row.family, row.words); }),
        row.pairs, row.queries);
  };
  const auto scaled = [&row](double factor) -> Dataset<Word> {
    const auto words = static_cast<size_t>(static_cast<double>(row.words) * factor);
    return {{}, [&row, words] {
              return datasets::WordWorkload(GenerateDictionary(row.family, words), row.pairs,
                                            row.queries);
            }};
  };
  // On winding words `labels` is worth waiting for.
  const uint64_t budget =
      datasets::WordBudget(row.words) * (row.family == Family::kWinding ? 2 : 1);
  const bool raced = row.phases.back() == "race";
  return datasets::Pinned<Word>({.name = name,
                                 .load = load,
                                 .size = row.words,
                                 .budget = budget,
                                 .cost = (raced ? 4 : 1) + static_cast<double>(row.words) / 100'000,
                                 .shared_input = input,
                                 .phases = row.phases,
                                 .about = About(row),
                                 .pass_budget = PassBudget(row.words, row.pairs),
                                 .scaled = scaled},
                                row.digest);
}

// The words of one length in one of Debian's lists, which differ between releases.
struct Real {
  const char* name;
  const char* file;
  const char* language;
  size_t length;
  bool letters_only;
  uint64_t budget = datasets::kRealListBudget;
};

// On these lists `labels` takes seconds, so only the large tier is sure to wait for it.
constexpr uint64_t kPolishBudget = 1'500'000'000;

constexpr Real kRealLists[] = {
    {"american-english", "american-english", "English", 5, false},
    {"american-english-insane", "american-english-insane", "English", 5, false},
    {"english-5", "american-english-insane", "English", 5, true},
    {"english-7", "american-english-insane", "English", 7, true},
    {"polish-7", "polish", "Polish", 7, true, kPolishBudget},
    {"polish-8", "polish", "Polish", 8, true, kPolishBudget},
};

// Much quicker than parsing millions of words before the first benchmark.
std::string DigestOfFile(const std::string& path, size_t length) {
  return datasets::Digest().Add(TextFile::Open(path).text()).Add(length).Hex();
}

Dataset<Word> Read(const Real& list, const std::string& path, Tier tier) {
  const auto read = [&list, path] {
    TextFile file = TextFile::Open(path);
    return ReadWords(file, {.letters_only = list.letters_only}).OfLength(list.length);
  };
  const auto load = [read] {
    return datasets::WordWorkload(read(), Pairs::kFar, datasets::kRealListQueries);
  };
  Dataset<Word> dataset = {
      .name = list.name,
      .load = load,
      .digest = [load] { return datasets::DigestOf(load()); },
      // The large tier waits for igraph's whole-graph work and for `labels`, too.
      .budget = list.budget * (tier == Tier::kLarge ? 10 : 1),
      .cost = 10,
      .phases = {"prepare", "query", "floor", "stats"},
      .about = std::string(list.language) + " entries of " + std::to_string(list.length) +
               (list.letters_only ? " letters" : " characters") + "; random connected pairs."};
  if (list.letters_only) {
    dataset.phases = {"race"};
    dataset.digest = [&list, path] { return DigestOfFile(path, list.length); };
  }
  return dataset;
}

}  // namespace

std::vector<Dataset<Word>> WordCatalogue(Tier tier) {
  if (tier == Tier::kHeadline) {  // Two real lists, and then one family at three sizes.
    return datasets::Headlines(WordCatalogue(Tier::kStandard), {{"english-5", 6},
                                                                {"english-7", 5},
                                                                {"sparse-far-10k", 3},
                                                                {"sparse-far-100k", 5},
                                                                {"sparse-far-1m", 25}});
  }
  std::vector<Dataset<Word>> catalogue;
  const auto dictionaries = std::make_shared<Dictionaries>();
  for (const Generated& row : GeneratedDatasets()) {
    if (row.tier == tier) catalogue.push_back(Generate(row, dictionaries));
  }
  for (const Real& list : kRealLists) {
    const std::string path = std::string("/usr/share/dict/") + list.file;
    if (tier != Tier::kSmoke && std::filesystem::exists(path)) {
      catalogue.push_back(Read(list, path, tier));
    }
  }
  return catalogue;
}

}  // namespace hops
