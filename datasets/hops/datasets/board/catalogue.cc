#include "hops/datasets/catalogue.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hops/datasets/board/generate.h"
#include "hops/datasets/board/workload.h"
#include "hops/datasets/headline.h"
#include "hops/datasets/support/decimal.h"
#include "hops/datasets/support/digest.h"

namespace hops {
namespace {

using datasets::BoardRecipe;
using datasets::kOne;

// The boards of one side.
struct Size {
  uint32_t side;
  uint64_t budget;
  double cost;
  // In the order of kBoardFamilies. A family without a digest is left out.
  std::array<std::string_view, datasets::kBoardFamilies.size()> digests;
};

// Enough for every strategy on ten million squares.
constexpr uint64_t kFinishingBudget = 1'100'000'000;
// On a hundred million, a search of every square stops within seconds.
constexpr uint64_t kStoppingBudget = 350'000'000;

// clang-format off
constexpr Size kSide50 = {50, kDefaultBudget, 1,
    {"", "3fe12204329e74cf", "c03c99eddef188a4",
     "", "", "8361f9d3ee1c9d90"}};
constexpr Size kSide100 = {100, kDefaultBudget, 1,
    {"dad6add435ed0b2f", "fc10ac8e316b4791", "67e5c1a9baad6e28",
     "b13aefb8ea0f7f3b", "87b0b113bc6bd7a2", "28674a58053d5a47"}};
constexpr Size kSide1000 = {1000, kDefaultBudget, 3,
    {"44bf7b92aa757b1f", "f0306b3597581d16", "ed989b683c643ff7",
     "e730b70e8c190780", "6ac22b7c998dfd0b", "b88feb7b9ca63aee"}};
// Ten times the squares of side 1,000, and a tenth of those of side 10,000.
constexpr Size kSide3162 = {3162, kFinishingBudget, 40,
    {"09518651ac7edf03", "35c46fd4bff035c2", "42fcff6e973eff58",
     "c43a9851a801477f", "edf9bd6422c9eb37", "2eba9e56c3874b8c"}};
constexpr Size kSide10000 = {10000, kStoppingBudget, 25,
    {"52a5410b7f3782bb", "21341a42e09b4735", "3e0c5cb6f5d5684d",
     "a9491a3f555b04e3", "95a32162e86970a1", "08ed944266c83248"}};
// clang-format on

std::vector<Size> SizesOf(Tier tier) {
  if (tier == Tier::kSmoke) return {kSide50};
  if (tier == Tier::kStandard) return {kSide100, kSide1000};
  return {kSide1000, kSide3162, kSide10000};
}

bool IsRaced(std::string_view family, uint32_t side) {
  if (side <= kSide1000.side) return side != kSide100.side;
  return family == "empty" || family == "short" || family == "long";
}

bool RacesContainers(std::string_view family, uint32_t side) {
  return side == kSide50.side ? family == "short" : family == "long" && side <= kSide1000.side;
}

// A board of another density, span or die than its family's, or with many queries. Only raced.
struct Variant {
  const char* name;
  const char* family;
  uint32_t side;
  std::optional<uint32_t> density;
  std::optional<uint32_t> span;
  uint32_t die;
  size_t random_queries;
  const char* digest;
};

// Where a square costs more to search, the board is smaller.
constexpr Variant kVariants[] = {
    {"short-crowded", "short", 1000, kOne * 6 / 10, {}, 6, 0, "07fc9d590e14ec6b"},
    {"long-crowded", "long", 500, kOne / 2, {}, 6, 0, "3849aab59d805339"},
    {"long-rare", "long", 1000, kOne / 1000, {}, 6, 0, "6130c81fc47678b0"},
    {"medium", "long", 1000, {}, 1000, 6, 0, "52f62daeee0d352c"},
    {"short-die2", "short", 1000, {}, {}, 2, 0, "af582686898ebb67"},
    {"short-die64", "short", 300, {}, {}, 64, 0, "019aac1a9fb25b3e"},
    {"long-die64", "long", 300, {}, {}, 64, 0, "7446fc89ee54f2a0"},
    {"short-many", "short", 150, {}, {}, 6, 100, "ffecf7b849e08119"},
    {"long-many", "long", 150, {}, {}, 6, 100, "a3d8455fdf774206"},
};

Dataset<Board> DatasetOf(const Variant& row) {
  Dataset<Board> dataset = datasets::BoardDataset(
      row.name + ("-" + std::to_string(row.side)),
      {row.family, row.side, BoardRecipe().seed, row.density, row.span, row.die},
      row.random_queries);
  dataset.cost = 4;
  dataset.phases = {"race"};
  return datasets::Pinned(std::move(dataset), row.digest);
}

}  // namespace

std::vector<Dataset<Board>> BoardCatalogue(Tier tier) {
  if (tier == Tier::kHeadline) {  // A long game, a short one, and many queries on one board.
    return datasets::Headlines(BoardCatalogue(Tier::kStandard),
                               {{"short-1000", 3}, {"long-1000", 3}, {"long-many-150", 3}});
  }
  std::vector<Dataset<Board>> catalogue;
  for (const Size& size : SizesOf(tier)) {
    for (size_t i = 0; i < size.digests.size(); ++i) {
      if (size.digests[i].empty()) continue;
      const std::string family(datasets::kBoardFamilies[i]);
      Dataset<Board> dataset =
          datasets::BoardDataset(family + "-" + std::to_string(size.side), {family, size.side});
      dataset.budget = size.budget;
      dataset.cost = size.cost;
      if (IsRaced(family, size.side)) {
        dataset.cost *= 2;
      } else {
        std::erase(dataset.phases, "race");
      }
      if (RacesContainers(family, size.side)) dataset.phases.emplace_back("sets");
      catalogue.push_back(datasets::Pinned(std::move(dataset), std::string(size.digests[i])));
    }
  }
  if (tier == Tier::kStandard) {
    for (const Variant& row : kVariants) catalogue.push_back(DatasetOf(row));
  }
  return catalogue;
}

}  // namespace hops
