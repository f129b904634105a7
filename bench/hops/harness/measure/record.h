// Internal. What a race measured, before any statistics.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hops/harness/measure/fixture.h"
#include "hops/harness/plan/entrant.h"

namespace hops::harness {

// One entrant's time for one trial.
struct Sample {
  double seconds = 0;  // Its share of the CPU time of the turn that it was in.
  double latency = 0;  // By the wall clock, in seconds.
  Outcome outcome = {.finished = false};
};

struct EntrantRecord {
  bool retired() const { return over_budget || !failure.empty(); }

  const Entrant* entrant;
  std::vector<Sample> samples = {};  // Of the first trials, by number. A slow entrant has fewer.
  bool breadth_first = false;        // Whether Record::efforts describe its searches.
  // Where in the record a far quicker entrant makes the same search, and is never stopped.
  std::optional<size_t> model = {};
  bool over_budget = false;  // Then it retired, and some samples may be empty.
  std::string failure = {};  // If not empty, nothing else holds.
  // These are 0 if they were not measured.
  double prepare_seconds = 0;
  int64_t index_bytes = 0;
  int64_t peak_bytes = 0;
};

struct Record {
  // Whether an entrant has so few trials that their luck would swamp its mean.
  bool HasFew(const EntrantRecord& entrant) const {
    return entrant.samples.size() < 256 && 2 * entrant.samples.size() <= trials;
  }

  std::vector<EntrantRecord> entrants = {};
  bool prepare_included = false;
  size_t distinct = SIZE_MAX;  // Trials beyond this many repeat earlier ones.
  size_t trials = 0;
  size_t blocks = 0;  // Trial t belongs to block t % blocks.
  // By block, a sample of breadth-first search's Effort, in as many blocks as there was time
  // for. Empty if unknown or not needed.
  std::vector<std::vector<uint64_t>> efforts = {};
};

}  // namespace hops::harness
