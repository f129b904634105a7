// Internal. Turns a query into ids, and a route of ids back into words, for every strategy that
// searches a prepared graph.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "hops/support/utf8.h"
#include "hops/word/tuned/lexicon.h"

namespace hops::word {

// An unlisted start or goal is replaced by its listed neighbours, at the price of a move.
class Ends {
 public:
  explicit Ends(const Lexicon& lexicon) : lexicon_(lexicon), key_(lexicon.packing().limbs()) {}

  // Returns false if the ladder needs no listed word: it is then just start and goal.
  bool Locate(const Query<Word>& query) {
    start_listed_ = Find(query.start, sources_);
    goal_listed_ = Find(query.goal, targets_);
    return start_listed_ || goal_listed_ || utf8::Distance(query.start, query.goal) > 1;
  }

  // `route` leads from a source to a target. Nodes that are not words are left out.
  void Spell(const Query<Word>& query, const std::vector<uint32_t>& route, Path<Word>& path) const {
    for (const uint32_t node : route)
      __builtin_prefetch(lexicon_.key(std::min(node, lexicon_.size() - 1)));
    if (!start_listed_) path.push_back(query.start);
    for (const uint32_t node : route) {
      if (node < lexicon_.size()) lexicon_.AppendWord(node, path);
    }
    if (!goal_listed_) path.push_back(query.goal);
  }

  const std::vector<uint32_t>& sources() const { return sources_; }
  const std::vector<uint32_t>& targets() const { return targets_; }
  // The fewest moves that a listed word can be from a target. It is 0 only for a target.
  uint32_t LeastMoves(uint32_t word) const {
    const uint64_t* const key = lexicon_.key(word);
    const Packing& packing = lexicon_.packing();
    if (goal_listed_) return packing.Distance(key, key_.data());
    // Every word differs from a letter that none has, whatever that was packed as.
    const Packing::Field& field = packing.field(strangers_.position);
    const bool seems_same = strangers_.count > 0 && (key[field.limb] & field.mask) == 0;
    return packing.Distance(key, key_.data()) - (seems_same ? 0 : 1);
  }
  // The moves that a ladder has beyond its route from a source to a target.
  uint32_t extra_moves() const { return (start_listed_ ? 0 : 1) + (goal_listed_ ? 0 : 1); }

 private:
  bool Find(std::string_view word, std::vector<uint32_t>& ids) {
    strangers_ = lexicon_.packing().Pack(word, key_.data());
    return lexicon_.Locate(key_.data(), strangers_, ids);
  }

  const Lexicon& lexicon_;
  std::vector<uint64_t> key_;  // These two are the goal's.
  Packing::Strangers strangers_;
  std::vector<uint32_t> sources_;
  std::vector<uint32_t> targets_;
  bool start_listed_ = false;
  bool goal_listed_ = false;
};

// A Router is made from its Prepared, which has lexicon(). Its Route(ends, meter, route) finds a
// shortest route from any source to any target; there is at least one of each.
template <class Router>
class ByIds {
 public:
  using Prepared = typename Router::Prepared;

  explicit ByIds(const Prepared& prepared) : ends_(prepared.lexicon()), router_(prepared) {}

  Verdict Search(const Query<Word>& query, Meter& meter, Path<Word>& path) {
    route_.clear();
    if (ends_.Locate(query)) {
      if (ends_.sources().empty() || ends_.targets().empty()) return Verdict::kUnreachable;
      const Verdict verdict = router_.Route(ends_, meter, route_);
      if (verdict != Verdict::kFound) return verdict;
    }
    ends_.Spell(query, route_, path);
    return Verdict::kFound;
  }

 private:
  Ends ends_;
  Router router_;
  std::vector<uint32_t> route_;
};

}  // namespace hops::word
