// Internal. The right answers for a dictionary, by simple means that share nothing with the
// strategies but a wrapper of Abseil's hash table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "hops/datasets/dataset.h"
#include "hops/search/flat_table.h"
#include "hops/word.h"

namespace hops::datasets {

// Words are numbered as in the dictionary.
class WordReference {
 public:
  explicit WordReference(Dictionary dictionary);

  const Dictionary& dictionary() const { return dictionary_; }

  // Start and goal need not be listed.
  Answer Moves(const Query<Word>& query) const;
  bool IsRoute(const Query<Word>& query, const Path<Word>& path) const;
  std::vector<uint32_t> Neighbours(uint32_t word) const;
  // The words exactly `moves` from `start`, or as far as there are any; in ascending order.
  std::vector<uint32_t> WordsAt(uint32_t start, uint32_t moves) const;
  // The words of the largest component, or of the second largest, and so on; in ascending order.
  std::vector<uint32_t> Component(size_t place = 0) const;
  // Entry d is the number of unordered pairs d moves apart. Takes quadratic time.
  std::vector<uint64_t> Distances() const;

  // A goal, and what breadth-first search has counted when it meets it.
  struct Meeting {
    uint32_t word;
    uint32_t expanded;
  };
  // The other words of the component of `start`, in the order met.
  std::vector<Meeting> Meetings(uint32_t start) const;
  // The states that breadth-first search expands and stores for one query.
  Counters Count(const Query<Word>& query) const;

 private:
  void ForEachNeighbour(uint32_t word, auto visit) const;
  // A large dictionary would miss the caches at every word.
  void FetchAhead(const std::vector<uint32_t>& queue, size_t head) const;
  // The word itself if it is listed, else its listed neighbours.
  std::vector<uint32_t> Roots(const std::string& word) const;
  Answer Moves(const std::vector<uint32_t>& starts, const std::vector<uint32_t>& goals) const;
  // Calls expand(word) for each word in breadth-first order until it returns false, and meet()
  // for each word that joins the queue.
  void Sweep(std::vector<uint32_t> queue, auto expand, auto meet) const;

  Dictionary dictionary_;
  internal::FlatMap<std::string_view, uint32_t> numbers_;
  // At word * length + position: where its bucket begins in members_. Each ends with kEnd.
  std::vector<uint32_t> buckets_;
  std::vector<uint32_t> members_;
};

}  // namespace hops::datasets
