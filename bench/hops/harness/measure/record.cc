#include "hops/harness/measure/record.h"

#include <algorithm>
#include <cmath>

namespace hops::harness {
namespace {

void Append(std::vector<Sample>& samples, const std::vector<Sample>& more, size_t first_block) {
  for (const Sample& sample : more) samples.emplace_back(sample).block += first_block;
}

}  // namespace

std::span<const Sample> Record::Population(const EntrantRecord& entrant) const {
  if (entrant.swept) return sweeps;
  if (!entrant.model || entrants[*entrant.model].retired()) return {};
  return entrants[*entrant.model].samples;
}

void Record::Pool(const Record& other) {
  for (size_t who = 0; who < entrants.size(); ++who) {
    EntrantRecord& entrant = entrants[who];
    const EntrantRecord& more = other.entrants[who];
    Append(entrant.samples, more.samples, blocks);
    Append(entrant.slices, more.slices, blocks);
    entrant.dealt += more.dealt;
    if (more.picked && !entrant.picked) entrant.model = more.model;
    entrant.picked |= more.picked;
    entrant.over_budget |= more.over_budget;
    if (entrant.failure.empty()) entrant.failure = more.failure;
    // A preparation that is too slow to repeat is the same single one in every race.
    if (more.preparations != entrant.preparations)
      std::ranges::copy(more.preparations, std::back_inserter(entrant.preparations));
  }
  Append(sweeps, other.sweeps, blocks);
  blocks += other.blocks;
  if (sizes > 1) sizes += other.sizes;
}

double MeanStates(std::span<const Sample> samples) {
  double states = 0;
  uint64_t queries = 0;
  for (const Sample& sample : samples) {
    states += sample.states();
    queries += sample.outcome.queries;
  }
  return queries == 0 ? 0 : states / static_cast<double>(queries);
}

double TypicalStates(std::span<const Sample> samples) {
  double states = 0;
  double logs = 0;
  for (const Sample& sample : samples) {
    if (sample.states() == 0) continue;
    states += sample.states();
    logs +=
        sample.states() * std::log(sample.states() / static_cast<double>(sample.outcome.queries));
  }
  return states == 0 ? 0 : std::exp(logs / states);
}

}  // namespace hops::harness
