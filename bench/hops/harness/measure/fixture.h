// Internal. A fixture is a loaded dataset, with its puzzle's types hidden from the timing code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "hops/harness/job.h"

namespace hops::harness {

class AnySearcher {
 public:
  virtual ~AnySearcher() = default;
};

// It keeps its input alive.
class AnyIndex {
 public:
  virtual ~AnyIndex() = default;
  virtual size_t ForeignBytes() const = 0;
  virtual std::unique_ptr<AnySearcher> NewSearcher() const = 0;
};

// What an entrant did in one trial.
struct Outcome {
  size_t trial = 0;
  bool finished = true;
  uint64_t queries = 0;  // That the trial has, finished or not.
  Counters counters = {};
  uint64_t work = 0;
  double prepare_seconds = 0;          // By the wall clock, where a trial includes preparation.
  std::optional<double> seconds = {};  // From a solution, which times itself.
};

// A query whose breadth-first search the dataset has counted.
struct SweptTrial {
  size_t trial;
  Counters counters;
};

// Whose turn it is in a race, and with what.
struct Turn {
  size_t entrant;
  AnySearcher* searcher;  // Null where a trial includes preparation.
  uint64_t max_work;      // For each trial.
  // It may pause a query, while others take turns. That query's answer is checked as it ends.
  Observer* observer = nullptr;
};

// A race's work. A trial is one query on a prepared index, or else a whole instance: its
// preparation and all its queries. Trials are numbered from 0.
class Trials {
 public:
  virtual ~Trials() = default;
  virtual bool prepare_included() const = 0;
  // How many differ. Beyond that they repeat.
  virtual size_t distinct() const = 0;

  // Makes these trials and their right answers ready, and forgets all others.
  virtual void Load(std::span<const size_t> trials) = 0;
  virtual Outcome Run(const Turn& turn, size_t trial) = 0;
  // Says which trial follows the next Run, so that the race's own memory for it can be fetched.
  virtual void Expect(size_t /*trial*/) {}
  // Checks the answers to the trials that were run since the last call. Throws WrongAnswer.
  virtual void Check() = 0;

  // Runs work of the same kind that is no trial, and leaves it unchecked.
  virtual Outcome Practise(const Turn& turn, size_t number) = 0;
  // As QuerySource::sweep, or empty. The trials' numbers lie beyond all others.
  virtual std::vector<SweptTrial> Sweep(uint64_t seed) = 0;
};

class Fixture {
 public:
  virtual ~Fixture() = default;
  // `sibling`, if given, is an index of the same kind on an equal input, whose memory is shared.
  virtual std::unique_ptr<AnyIndex> Prepare(size_t entrant, const Limits& limits,
                                            const AnyIndex* sibling) const = 0;
  // One pass over the dataset's fixed queries.
  virtual Job Queries(std::shared_ptr<const AnyIndex> index) const = 0;
  virtual Job ExtraJob(size_t extra, const Limits& limits) const = 0;
  // No more than `most` of them will be run.
  virtual std::unique_ptr<Trials> NewTrials(uint64_t seed, size_t most) const = 0;
  virtual size_t queries() const = 0;
  virtual uint64_t size() const = 0;
};

}  // namespace hops::harness
