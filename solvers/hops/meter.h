// Counts a search's work and stops it at its limits.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <limits>
#include <new>
#include <optional>

namespace hops {

inline constexpr uint32_t kNoMoveLimit = std::numeric_limits<uint32_t>::max();
inline constexpr uint64_t kNoWorkLimit = std::numeric_limits<uint64_t>::max();

enum class Verdict {
  kFound,
  kUnreachable,      // No route of any length.
  kNoneWithinMoves,  // No route within Limits::max_moves; there may be a longer one.
  kOverBudget,       // Gave up: out of work or memory.
  kCancelled,        // Gave up: Limits::cancel was set.
};

// "found", "unreachable", "none_within_moves", "over_budget" or "cancelled".
const char* Name(Verdict verdict);

inline bool GaveUp(Verdict verdict) {
  return verdict == Verdict::kOverBudget || verdict == Verdict::kCancelled;
}

// The same on every run, machine, vector target and thread count.
struct Counters {
  uint64_t expanded = 0;   // States whose moves were listed.
  uint64_t generated = 0;  // Candidate moves looked at, legal or not.
  uint64_t stored = 0;     // States remembered as seen.

  Counters& operator+=(const Counters& other) {
    expanded += other.expanded;
    generated += other.generated;
    stored += other.stored;
    return *this;
  }
  bool operator==(const Counters&) const = default;
};

// Internal. It is called during a search, which lets a race pause a long one.
class Observer {
 public:
  virtual void Observe(const Counters& so_far) = 0;

  uint64_t work = kNoWorkLimit;  // Between calls.

 protected:
  ~Observer() = default;
};

struct Limits {
  uint32_t max_moves = kNoMoveLimit;  // Inclusive.
  uint64_t max_work = kNoWorkLimit;   // In the units of Meter::Spend.
  const std::atomic<bool>* cancel = nullptr;
  unsigned threads = 1;  // For preparation and whole-graph work; a query runs on one.
  Observer* observer = nullptr;
};

// Thrown by a Meter at a limit. Searcher::Solve turns it into a verdict; preparation lets it out.
class Stopped : public std::exception {
 public:
  explicit Stopped(Verdict verdict) : verdict_(verdict) {}
  Verdict verdict() const { return verdict_; }
  const char* what() const noexcept override { return Name(verdict_); }

 private:
  Verdict verdict_;
};

// Runs `step`, and returns the limit that stopped it, if one did. Memory is one.
std::optional<Verdict> Attempt(auto step) {
  try {
    step();
    return std::nullopt;
  } catch (const Stopped& stopped) {
    return stopped.verdict();
  } catch (const std::bad_alloc&) {
    return Verdict::kOverBudget;
  }
}

// Belongs to one thread. Generate, Probe and Spend may throw Stopped, so a searcher must not rely
// on its previous search having ended tidily.
class Meter {
 public:
  // What a look-up in a hash table or tree costs, in array reads.
  static constexpr uint64_t kProbeWork = 16;

  explicit Meter(const Limits& limits = {}) : limits_(limits) { PlanStop(); }

  void Expand(uint64_t states = 1) { counters_.expanded += states; }
  void Store(uint64_t states = 1) { counters_.stored += states; }

  // Candidates that cost an array read each.
  void Generate(uint64_t candidates = 1) {
    counters_.generated += candidates;
    Spend(candidates);
  }

  // Candidates that cost a look-up in a hash table or tree each.
  void Probe(uint64_t candidates = 1) {
    counters_.generated += candidates;
    Spend(candidates * kProbeWork);
  }

  // Work that no counter shows, in array reads.
  void Spend(uint64_t work) {
    work_ += work;
    if (work_ > next_stop_) [[unlikely]]
      Stop();
    if (limits_.cancel != nullptr && limits_.cancel->load(std::memory_order_relaxed)) {
      throw Stopped(Verdict::kCancelled);
    }
  }

  // Takes over what another meter counted.
  void Include(const Counters& counters, uint64_t work) {
    counters_ += counters;
    Spend(work);
  }

  // Records that no route has fewer than `moves` moves, which stands even if the search gives up.
  void ProveAtLeast(uint32_t moves) {
    if (moves > at_least_) at_least_ = moves;
  }

  const Limits& limits() const { return limits_; }
  const Counters& counters() const { return counters_; }
  uint64_t work() const { return work_; }
  uint32_t at_least() const { return at_least_; }

 private:
  void PlanStop() {
    const uint64_t left = limits_.max_work - work_;
    const bool observed = limits_.observer != nullptr && limits_.observer->work < left;
    next_stop_ = work_ + (observed ? limits_.observer->work : left);
  }

  [[gnu::cold, gnu::noinline]] void Stop() {
    if (work_ > limits_.max_work) throw Stopped(Verdict::kOverBudget);
    limits_.observer->Observe(counters_);
    PlanStop();
  }

  Limits limits_;
  Counters counters_;
  uint64_t work_ = 0;
  uint64_t next_stop_ = 0;  // The budget, or the observer's next call.
  uint32_t at_least_ = 0;
};

}  // namespace hops
