#include "hops/harness/puzzles/word/stats.h"

#include <map>
#include <memory>
#include <optional>

#include "hops/datasets/support/digest.h"
#include "hops/datasets/word/reference.h"

namespace hops::harness {
namespace {

// The reference takes quadratic time, so the answer of a larger dictionary could not be checked.
constexpr size_t kMaxWords = 50'000;

// Kept, because several rows ask.
const std::vector<uint64_t>& RightDistances(const Dictionary& dictionary) {
  static std::map<std::string, std::vector<uint64_t>> known;
  std::vector<uint64_t>& distances = known[datasets::Digest().Add(dictionary).Hex()];
  if (distances.empty()) distances = datasets::WordReference(dictionary).Distances();
  return distances;
}

template <class Found>
Extra<Word> StatsExtra(ExtraName name, std::function<Found(const Dictionary&, Meter&)> find,
                       bool (*is_right)(const Workload<Word>&, const Found&)) {
  return {std::move(name),
          [find = std::move(find), is_right](const Workload<Word>& workload, const Limits&) -> Job {
            if (workload.input.words().size() > kMaxWords) throw Stopped(Verdict::kOverBudget);
            const auto found = std::make_shared<std::optional<Found>>();
            return {
                [&workload, find, found](Meter& meter) { *found = find(workload.input, meter); },
                [&workload, is_right, found] {
                  if (*found && !is_right(workload, **found))
                    throw WrongAnswer("the reference disagrees");
                }};
          }};
}

bool AreTheDistances(const Workload<Word>& workload, const std::vector<uint64_t>& distances) {
  return distances == RightDistances(workload.input);
}

bool IsAHardestLadder(const Workload<Word>& workload, const Path<Word>& ladder) {
  if (ladder.size() != RightDistances(workload.input).size()) return false;
  const Query<Word> ends = {ladder.front(), ladder.back()};
  return workload.input.Contains(ends.start) && workload.input.Contains(ends.goal) &&
         workload.is_route(workload.input, ends, ladder) &&
         datasets::WordReference(workload.input).Moves(ends) == ladder.size() - 1;
}

}  // namespace

Extra<Word> DistancesExtra(const std::string& who, bool scales, FindDistances find) {
  return StatsExtra({"stats", "distances_" + who, scales}, std::move(find), AreTheDistances);
}

Extra<Word> DiameterExtra(const std::string& who, FindHardestLadder find) {
  return StatsExtra({"stats", "diameter_" + who}, std::move(find), IsAHardestLadder);
}

}  // namespace hops::harness
