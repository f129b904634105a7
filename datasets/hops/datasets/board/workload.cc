#include "hops/datasets/board/workload.h"

#include <cmath>
#include <cstdint>
#include <utility>

#include "hops/datasets/board/reference.h"
#include "hops/datasets/support/random.h"

namespace hops::datasets {
namespace {

Workload<Board> BoardWorkload(const BoardRecipe& recipe, size_t random_queries) {
  Workload<Board> workload = {GenerateBoard(recipe), {}};
  const Layout& layout = workload.input;
  Random random(~recipe.seed);  // Not the numbers that placed the jumps.
  // No move ends on most squares with a jump, so they would make goals that cannot be reached.
  const auto square = [&] {
    return layout.Follow(static_cast<uint32_t>(random.Between(1, layout.squares())));
  };
  while (workload.queries.size() < random_queries) workload.queries.push_back({square(), square()});
  if (random_queries == 0) workload.queries = {{1, layout.squares()}};
  for (const Query<Board>& query : workload.queries) {
    workload.answers.push_back(ReferenceAnswer(layout, query));
  }
  return workload;
}

}  // namespace

Dataset<Board> BoardDataset(std::string name, const BoardRecipe& recipe, size_t random_queries) {
  CheckBoard(recipe);
  const auto instance = [recipe, random_queries](uint64_t seed) {
    BoardRecipe seeded = recipe;
    seeded.seed = seed;
    return BoardWorkload(seeded, random_queries);
  };
  const std::string asked = random_queries == 0 ? "One game"
                            : random_queries == 1
                                ? "One random query"
                                : std::to_string(random_queries) + " random queries";
  return {.name = std::move(name),
          .load = [instance, seed = recipe.seed] { return instance(seed); },
          .size = uint64_t{recipe.side} * recipe.side,
          .instance = instance,
          .about = asked + " on " + AboutBoard(recipe) + ".",
          .scaled =
              [recipe, random_queries](double factor) {
                BoardRecipe larger = recipe;
                larger.side = static_cast<uint32_t>(std::lround(recipe.side * std::sqrt(factor)));
                return BoardDataset({}, larger, random_queries);
              }};
}

}  // namespace hops::datasets
