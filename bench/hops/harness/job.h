// Internal. Work that Google Benchmark's own loop times, as opposed to a race.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <stdexcept>
#include <string>

#include "hops/datasets/dataset.h"
#include "hops/meter.h"

namespace hops::harness {

class WrongAnswer : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Runs `step`. Returns what went wrong in it, or an empty string.
std::string FailureOf(auto step) {
  try {
    step();
    return "";
  } catch (const WrongAnswer& wrong) {
    return std::string("wrong answer: ") + wrong.what();
  } catch (const std::exception& error) {
    return std::string("threw: ") + error.what();
  }
}

struct Job {
  // One iteration. Throws Stopped when the meter's budget is spent.
  std::function<void(Meter&)> run;
  // Called after the clock has stopped, even if the budget ran out. Throws WrongAnswer.
  std::function<void()> check;
  size_t queries = 0;
  // Answers again, with a new searcher, the query that stored most states, to measure its memory.
  std::function<void(Meter&)> run_heaviest = {};
};

struct ExtraName {
  std::string phase;
  std::string name;
  bool scales = false;  // Whether it runs on one thread and then on --threads.
};

// A benchmark that is no entrant's, and so is not ranked: those of `floor`, `batch` and `stats`.
template <Puzzle P>
struct Extra {
  ExtraName name;
  // Not timed. Throws Stopped if the budget runs out.
  std::function<Job(const Workload<P>&, const Limits&)> make;
};

}  // namespace hops::harness
