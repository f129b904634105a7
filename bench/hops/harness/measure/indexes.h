// Internal. The indexes of one input, each built once for all its rows and all its datasets.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "hops/harness/measure/fixture.h"
#include "hops/harness/measure/footprint.h"
#include "hops/harness/plan/entrant.h"

namespace hops::harness {

// An index, and what it took to build.
struct Built {
  std::shared_ptr<const AnyIndex> index = {};  // Null if the budget ran out.
  int64_t index_bytes = 0;
  int64_t peak_bytes = 0;  // While it and one searcher were made.
  double seconds = 0;      // To make it and one searcher, or until it was stopped.
  Footprint footprint = {};
};

class Indexes {
 public:
  explicit Indexes(std::vector<Entrant> entrants) : entrants_(std::move(entrants)) {}

  // Null if it is not held.
  const Built* Find(size_t entrant) const;
  // Builds it from nothing, and measures its time and memory.
  const Built& Build(const Fixture& fixture, size_t entrant, const Limits& limits);
  // What is held already, or else what an entrant with the same kind of index has, or else Build.
  Built Get(const Fixture& fixture, size_t entrant, const Limits& limits);
  int64_t Bytes() const;
  // If they are large together, frees those that nobody is using.
  void MakeRoom();

 private:
  std::vector<Entrant> entrants_;
  std::map<size_t, Built> held_;
};

}  // namespace hops::harness
