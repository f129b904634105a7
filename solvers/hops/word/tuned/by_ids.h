// Internal. Turns a query into ids, and a route of ids back into words, for every strategy that
// searches a prepared graph.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "hops/support/utf8.h"
#include "hops/word/tuned/direct.h"

namespace hops::word {

// An unlisted start or goal is replaced by its listed neighbours, at the price of a move.
class Ends {
 public:
  explicit Ends(const Lexicon& lexicon)
      : lexicon_(lexicon), start_key_(lexicon.packing().limbs()), key_(start_key_.size()) {}

  // The first step. Until Locate, start and goal count as unlisted.
  void Pack(const Query<Word>& query) {
    start_strangers_ = lexicon_.packing().Pack(query.start, start_key_.data());
    strangers_ = lexicon_.packing().Pack(query.goal, key_.data());
    start_listed_ = goal_listed_ = false;
  }

  // Whether it found a direct ladder (direct.h), whose inner words are then `route`.
  bool JoinDirectly(Meter& meter, std::vector<uint32_t>& route) const {
    if (key_.size() > 1 || start_strangers_.count + strangers_.count > 0) return false;
    const uint32_t moves = lexicon_.packing().Distance(start_key_.data(), key_.data());
    return moves <= kMostDirectMoves &&
           FindDirectLadder(lexicon_, start_key_[0], key_[0], moves, meter, route);
  }

  // Returns false if the ladder needs no listed word: it is then just start and goal.
  bool Locate(const Query<Word>& query) {
    start_listed_ = lexicon_.Locate(start_key_.data(), start_strangers_, sources_);
    goal_listed_ = lexicon_.Locate(key_.data(), strangers_, targets_);
    return start_listed_ || goal_listed_ || utf8::Distance(query.start, query.goal) > 1;
  }

  // `route` leads from a source to a target. Nodes that are not words are left out.
  void Spell(const Query<Word>& query, const std::vector<uint32_t>& route, Path<Word>& path) const {
    if (!start_listed_) path.push_back(query.start);
    lexicon_.AppendWords(route, path);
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
  const Lexicon& lexicon_;
  std::vector<uint64_t> start_key_;
  Packing::Strangers start_strangers_;
  std::vector<uint64_t> key_;  // These two are the goal's.
  Packing::Strangers strangers_;
  std::vector<uint32_t> sources_;
  std::vector<uint32_t> targets_;
  bool start_listed_ = false;
  bool goal_listed_ = false;
};

// A Router is made from its Prepared, which has lexicon(). Its Route(ends, meter, route) finds a
// shortest route from any source to any target; there is at least one of each. If it declares
// kDirectFirst, it is not asked where there is a direct ladder.
template <class Router>
class ByIds {
 public:
  using Prepared = typename Router::Prepared;

  explicit ByIds(const Prepared& prepared) : ends_(prepared.lexicon()), router_(prepared) {}

  Verdict Search(const Query<Word>& query, Meter& meter, Path<Word>& path) {
    route_.clear();
    ends_.Pack(query);
    constexpr bool kDirectFirst = requires { requires Router::kDirectFirst; };
    if (!(kDirectFirst && ends_.JoinDirectly(meter, route_)) && ends_.Locate(query)) {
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
