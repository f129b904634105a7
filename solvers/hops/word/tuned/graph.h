// Internal. The word graph.
//
// Nodes below words() are the lexicon's ids. Usually an arc is a move. But a bucket of k words
// needs k(k-1) arcs, so where buckets are large each becomes a node of its own, joined to its
// members: memory stays linear in words x length, and a move takes two steps.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hops/word/tuned/bucket_list.h"
#include "hops/word/tuned/lexicon.h"
#include "hops/word/tuned/rows.h"

namespace hops::word {

class Graph {
 public:
  enum class Form { kCompact, kAnArcAMove };

  Graph(const Dictionary& dictionary, Meter& meter, Form form = Form::kCompact)
      : Graph(dictionary, meter, form, {}) {}

  std::span<const uint32_t> Neighbours(uint32_t node) const { return rows_.Neighbours(node); }
  // Whether a word is in one bucket or none. Only where a move is one step.
  bool IsDeadEnd(uint32_t word) const { return in_two_buckets_[word] == 0; }

  const Lexicon& lexicon() const { return lexicon_; }
  const Rows& rows() const { return rows_; }
  const uint32_t* offsets() const { return rows_.offsets.data(); }
  const uint32_t* targets() const { return rows_.targets.data(); }
  uint32_t words() const { return lexicon_.size(); }
  uint32_t nodes() const { return rows_.nodes(); }
  uint32_t arcs() const { return rows_.offsets.back(); }
  uint32_t steps_a_move() const { return nodes() == words() ? 1 : 2; }
  uint32_t max_degree() const { return rows_.max_degree; }
  // Unordered pairs of words one move apart, in either form.
  uint64_t word_pairs() const { return word_pairs_; }

  // For a strategy that has built something else from the graph, which is then of no more use.
  Lexicon TakeLexicon() { return std::move(lexicon_); }
  Rows TakeRows() { return std::move(rows_); }

 private:
  Graph(const Dictionary& dictionary, Meter& meter, Form form, Array<uint32_t> by_tail);

  void JoinWords(const std::vector<BucketList>& lists, unsigned threads);
  void JoinThroughBuckets(const std::vector<BucketList>& lists, uint64_t buckets);
  void DegreesToCursors();

  Lexicon lexicon_;
  Rows rows_;
  Array<uint8_t> in_two_buckets_;  // Or more; by word.
  uint64_t word_pairs_ = 0;
};

}  // namespace hops::word
