// Internal. One dataset's race in words and as a table. It displays the counters that the JSON
// holds, and decides nothing.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "hops/harness/measure/results.h"
#include "hops/harness/plan/plan.h"

namespace hops::harness {

// An entrant with the counters of its row.
struct RaceRow : Measurement {
  bool ranked() const { return !failed && !over_budget() && (*this)["rank"] > 0; }
  // With "=" if it is shared.
  std::string Rank() const;
  // A counter as a time or as a speed-up, with "~" before an estimate.
  std::string Time() const;
  std::string Ratio(const std::string& counter) const;
  std::string MarginOf(const std::string& counter) const;
  // Few counts are exact, so a small one is not shown to more places than a tenth.
  std::string Count(const std::string& counter) const;

  const Entrant* entrant;
};

struct Leaderboard {
  Leaderboard(const Group& raced, const Results& results);

  // Null if that entrant has no row.
  const RaceRow* Find(const Entrant& entrant) const;
  // The greatest value of a counter in any row.
  double Most(const std::string& counter) const;
  // The name of the entrant that a counter such as `rival` refers to.
  const std::string& NameIn(const RaceRow& row, const std::string& counter) const;
  // Those of the first rank. Empty if the race is uncontested.
  std::vector<std::string> Leaders() const;
  // Those that the budget stopped, and that might be quickest or the ones to take.
  std::vector<std::string> Doubts() const;
  // What to take for that many queries, with "?" if a stopped entrant might be better.
  std::string Advised(double queries) const;
  void Print(std::ostream& out) const;

  const Group* group;
  std::vector<RaceRow> rows;  // The ranked ones first, quickest first.
};

}  // namespace hops::harness
