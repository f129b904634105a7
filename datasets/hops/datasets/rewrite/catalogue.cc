#include "hops/datasets/catalogue.h"

#include <string>
#include <utility>

#include "hops/datasets/headline.h"
#include "hops/datasets/rewrite/generate.h"
#include "hops/datasets/support/digest.h"

namespace hops {
namespace {

enum class Runs { kFixed, kRace, kBoth };

struct Entry {
  Tier tier;
  const char* family;
  uint32_t size;
  uint64_t seed;
  const char* digest;
  uint64_t budget;
  double cost;
  Runs runs = Runs::kFixed;  // On the seed above, on unpicked ones, or both.
  bool sets = false;         // Whether containers race on it.
};

constexpr uint64_t kWhole = 300'000'000;  // Every strategy finishes.
constexpr uint64_t kBrief = 65'000'000;   // A search from one end has no hope, so it stops soon.
constexpr uint64_t kLong = 500'000'000;

// The seeds of fixed runs were picked by the states that the generic searches store, never by how
// `tuned` fares: at depth 10, up to a million from one end; when deep, few enough for the
// reference.
constexpr Entry kEntries[] = {
    {Tier::kSmoke, "mixed", 4, 1, "4cae4f3bc4bc41f1", kWhole, 1, Runs::kBoth, true},
    {Tier::kSmoke, "keep-none", 3, 1, "59c63d33d461bd43", kWhole, 0.5},
    {Tier::kSmoke, "toads", 4, 0, "63457e7233c0650c", kWhole, 0.5},
    {Tier::kSmoke, "pegs", 4, 1, "ffe5f53ba79fecff", kWhole, 0.5, Runs::kRace},

    {Tier::kStandard, "shrink", 10, 2, "7f0ca79175a499ce", kWhole, 8},
    {Tier::kStandard, "keep", 10, 6, "eb2f885917858082", kWhole, 12, Runs::kBoth},
    {Tier::kStandard, "grow", 10, 7, "eeace2a8a4ec282c", kWhole, 8},
    {Tier::kStandard, "mixed", 10, 4, "0ce9f06f52ca5044", kWhole, 8},
    {Tier::kStandard, "erase", 10, 5, "f8e558f88b5901f9", kWhole, 8},
    {Tier::kStandard, "shrink-none", 10, 3, "d651d31d3e21a054", kWhole, 2},
    {Tier::kStandard, "keep-none", 10, 6, "b673bf542febf798", kWhole, 8},
    {Tier::kStandard, "grow-none", 10, 13, "90591ca3923c00c2", kWhole, 8},
    {Tier::kStandard, "wide", 8, 1, "b80a6d43e5e0e3aa", kBrief, 3},
    {Tier::kStandard, "shrink", 16, 2, "0e009ccbcfdb5c55", kBrief, 3},
    {Tier::kStandard, "grow", 16, 2, "ba37adc68afbf451", kBrief, 3},
    {Tier::kStandard, "keep", 18, 3, "a6d8941f2590cb85", kBrief, 3},
    {Tier::kStandard, "erase", 18, 4, "793a2ff025d3bc2c", kBrief, 3},
    {Tier::kStandard, "mixed", 20, 25, "1c7b5328a245afd7", kBrief, 3},
    {Tier::kStandard, "mixed", 22, 7, "a444f52db182915e", kBrief, 3},
    {Tier::kStandard, "keep", 22, 44, "a2e9e5a2fa98f551", kBrief, 3},
    {Tier::kStandard, "toads", 3, 0, "d0f5a6293d1b2c10", kWhole, 0.5},
    {Tier::kStandard, "toads", 4, 0, "63457e7233c0650c", kWhole, 0.5},
    {Tier::kStandard, "toads", 5, 0, "c33b08b17f5ae3b4", kWhole, 0.5},
    {Tier::kStandard, "toads", 6, 0, "f97b679710f75130", kWhole, 0.5},
    {Tier::kStandard, "toads", 7, 0, "14775139f587dec8", kWhole, 0.5},
    {Tier::kStandard, "toads", 8, 0, "9b29b4d76ebf5354", kWhole, 0.5},

    // Shallow enough for every strategy, whatever the seed.
    {Tier::kStandard, "shrink", 6, 1, "0989f13d8371f9e6", kLong, 4, Runs::kRace},
    {Tier::kStandard, "grow", 6, 1, "b9bf22ac378be23e", kLong, 4, Runs::kRace},
    {Tier::kStandard, "mixed", 6, 1, "d8852e255a893721", kLong, 4, Runs::kRace, true},
    {Tier::kStandard, "keep-none", 5, 1, "5a786fd40599693d", kLong, 4, Runs::kRace},
    {Tier::kStandard, "wide", 4, 1, "0ddfec15be29b153", kLong, 4, Runs::kRace},
    {Tier::kStandard, "swaps", 7, 1, "635e313294e77779", kLong, 4, Runs::kRace},
    {Tier::kStandard, "braid", 6, 1, "17d27d759891baa9", kLong, 4, Runs::kRace},
    {Tier::kStandard, "grammar", 7, 1, "717221883d75660b", kLong, 4, Runs::kRace},
    {Tier::kStandard, "pegs", 8, 1, "ce38c18cde80fe7f", kLong, 4, Runs::kRace},
    // Deep enough to need a search from both ends.
    {Tier::kStandard, "swaps", 12, 1, "5b005ffc1c219158", kBrief, 4, Runs::kRace},
    {Tier::kStandard, "braid", 10, 1, "6a99f1dbbd54fc58", kBrief, 4, Runs::kRace},
    {Tier::kStandard, "grammar", 17, 1, "d1c4fe3470def9ac", kBrief, 4, Runs::kRace, true},
    {Tier::kStandard, "pegs", 11, 1, "49620b16e37a63fc", kBrief, 4, Runs::kRace},
    // Little can be pruned.
    {Tier::kStandard, "blocks", 75, 1, "030e06b4b82b32b6", kLong, 4, Runs::kRace},
    // Beyond any search: about 450 and 300 letters.
    {Tier::kStandard, "molecule", 200, 1, "2c027d0b2f73469d", kBrief, 4, Runs::kRace},
    {Tier::kStandard, "grammar", 599, 1, "194831adb977e38e", kBrief, 4, Runs::kRace},

    {Tier::kLarge, "mixed", 12, 1, "a076dcdc118f1357", kLong, 15},
    {Tier::kLarge, "grow", 12, 1, "ba10b5fefc67c0c1", kLong, 15},
    {Tier::kLarge, "mixed-none", 11, 1, "d5c82faa77d2c0b5", kLong, 15},
    {Tier::kLarge, "mixed", 26, 27, "e4ca1f53414ac342", kLong, 15},
    {Tier::kLarge, "toads", 14, 0, "128fb644f699fa60", kLong, 5},
};

Workload<Rewrite> Load(const Entry& entry) {
  Workload<Rewrite> workload = datasets::GenerateRewrite(entry.family, entry.size, entry.seed);
  // The seeds of deep entries leave no short cut, which a test has the reference confirm.
  if (workload.answers.empty()) workload.answers = {entry.size};
  return workload;
}

Dataset<Rewrite> DatasetOf(const Entry& entry) {
  Dataset<Rewrite> dataset = {.name = entry.family + ("-" + std::to_string(entry.size)),
                              .load = [&entry] { return Load(entry); },
                              .size = entry.size,
                              .budget = entry.budget,
                              .cost = entry.cost,
                              .about = datasets::AboutRewrite(entry.family, entry.size)};
  if (entry.runs == Runs::kRace) dataset.phases = {"race"};
  if (entry.runs == Runs::kFixed) {
    std::erase(dataset.phases, "race");
  } else {
    dataset.instance = [&entry](uint64_t seed) {
      return datasets::RewriteInstance(entry.family, entry.size, seed);
    };
  }
  if (entry.sets) dataset.phases.emplace_back("sets");
  return datasets::Pinned(std::move(dataset), entry.digest);
}

}  // namespace

std::vector<Dataset<Rewrite>> RewriteCatalogue(Tier tier) {
  if (tier == Tier::kHeadline) {  // Random rules, a grammar and a game, all shallow enough for
                                  // every strategy.
    return datasets::Headlines(RewriteCatalogue(Tier::kStandard),
                               {{"mixed-6", 3}, {"grammar-7", 3}, {"pegs-8", 3}});
  }
  std::vector<Dataset<Rewrite>> catalogue;
  for (const Entry& entry : kEntries) {
    if (entry.tier == tier) catalogue.push_back(DatasetOf(entry));
  }
  return catalogue;
}

}  // namespace hops
