// Internal. What a race measured, before any statistics.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hops/harness/measure/fixture.h"
#include "hops/harness/plan/entrant.h"

namespace hops::harness {

// One entrant's time for one trial.
struct Sample {
  double states() const { return static_cast<double>(outcome.counters.expanded); }

  size_t block = 0;
  double seconds = 0;  // Its share of the CPU time of the turn that it was in.
  double latency = 0;  // By the wall clock, in seconds.
  Outcome outcome = {};
  uint64_t allocations = 0;
  bool sliced = false;  // Then the entrant's slices say when its time was spent.
};

struct EntrantRecord {
  bool retired() const { return over_budget || !failure.empty(); }

  const Entrant* entrant;
  std::vector<Sample> samples = {};  // A slow entrant has fewer.
  std::vector<Sample> slices = {};   // The time and states of its paused searches, by block.
  size_t dealt = 0;                  // The trials that it was to take, had it not retired.
  bool swept = false;                // Whether Record::sweeps describe its searches.
  // Otherwise, the place in the record of the quickest entrant that makes the same search.
  std::optional<size_t> model = {};
  bool picked = false;  // Whether some trials were picked or cut short, and so are no fair sample.
  bool over_budget = false;
  std::string failure = {};  // If not empty, nothing else holds.
  // Seconds to make an index and a searcher. If the budget stopped that, one lower bound.
  std::vector<double> preparations = {};
  int64_t index_bytes = 0;  // These two are 0 if they were not measured.
  int64_t peak_bytes = 0;
};

struct Record {
  // Many more searches of the entrant's kind than it has made itself. Empty if there are none.
  std::span<const Sample> Population(const EntrantRecord& entrant) const;
  // Takes in another race of the same entrants, as further blocks.
  void Pool(const Record& other);

  std::vector<EntrantRecord> entrants = {};  // In the order of their numbers.
  bool prepare_included = false;
  size_t distinct = SIZE_MAX;  // Trials beyond this many repeat earlier ones.
  size_t blocks = 0;
  // The sizes that it averages over. Each has its own indexes, and an equal run of the blocks.
  size_t sizes = 1;
  // Breadth-first search's counters for random queries, from the dataset. They have no times.
  std::vector<Sample> sweeps = {};
};

// For each query. 0 if there are none.
double MeanStates(std::span<const Sample> samples);

// The size of the search in which a random one of all these states was expanded, as a geometric
// mean. A state costs about as much in a search of that size as it does on average. 0 if there are
// no states.
double TypicalStates(std::span<const Sample> samples);

}  // namespace hops::harness
