// Internal. Which benchmarks this process runs: the filter's choice, then the shard's.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "hops/harness/plan/options.h"

namespace hops::harness {

// One benchmark.
struct Row {
  enum class Kind { kPrepare, kQuery, kRace, kExtra };

  // With the suffixes that Google Benchmark adds.
  std::string FullName() const;

  std::string name;
  Kind kind;
  size_t number;         // Of the entrant or the extra.
  unsigned threads = 0;  // 0 for a row that does not scale.
};

// One dataset's rows. They run together, so that their ratios come from one machine.
struct Group {
  std::string puzzle;
  Lineup lineup;
  AnyDataset dataset;
  std::vector<Entrant> entrants;
  std::vector<Row> rows;
  size_t baseline = 0;    // The number of the entrant that speed-ups are over.
  double seconds = 0;     // Roughly what its rows take.
  double race_share = 1;  // Of the time that a race usually gets.

  bool of_containers() const { return lineup == Lineup::kContainers; }
  const char* race_phase() const { return of_containers() ? "sets" : "race"; }
  std::string key() const { return puzzle + "/" + dataset.name; }
  std::string NameOf(const std::string& phase, const std::string& last) const {
    return puzzle + "/" + phase + "/" + dataset.name + "/" + last;
  }
};

struct Plan {
  bool only_races() const;

  std::vector<Group> groups;
  Tier tier;  // That the datasets came from.
  std::map<std::string, std::function<std::string()>> explored = {};  // Kit::explored, by puzzle.
  std::string digest = {};  // Of all the rows that the filter chose, in this shard or not.
};

class NothingMatches : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

// Without --tier, a filter that matches nothing in `headline` chooses from `standard`. Containers
// race only if the filter names their phase. Throws NothingMatches, or std::invalid_argument for
// names that clash or a bad filter.
Plan MakePlan(const Kits& kits, const Options& options);

}  // namespace hops::harness
