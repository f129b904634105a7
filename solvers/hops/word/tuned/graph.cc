#include "hops/word/tuned/graph.h"

#include <algorithm>
#include <limits>
#include <new>

#include "hops/support/parallel.h"

namespace hops::word {
namespace {

// Beyond this, buckets as nodes (two arcs a member) are both smaller and quicker to search.
constexpr uint64_t kMaxArcsAMember = 8;

uint32_t Id(uint32_t member) { return member & ~BucketList::kLast; }

// Only the first list shares words with others, so the rest can be written at once.
void ForEachBucket(const std::vector<BucketList>& lists, unsigned threads, auto visit) {
  lists[0].ForEach(visit);
  internal::ParallelFor(threads, lists.size() - 1,
                        [&](size_t task, unsigned) { lists[task + 1].ForEach(visit); });
}

}  // namespace

Graph::Graph(const Dictionary& dictionary, Meter& meter, Form form, Array<uint32_t> by_tail)
    : lexicon_(dictionary, meter, by_tail) {
  const std::vector<BucketList> lists = FindBuckets(lexicon_, by_tail, meter);
  by_tail = Array<uint32_t>();
  uint64_t buckets = 0;
  uint64_t members = 0;
  for (const BucketList& list : lists) {
    buckets += list.buckets;
    members += list.members.size();
    word_pairs_ += list.arcs / 2;
  }
  const bool direct = form == Form::kAnArcAMove || 2 * word_pairs_ <= kMaxArcsAMember * members;
  const uint64_t arcs = 2 * (direct ? word_pairs_ : members);
  meter.Spend(arcs);
  if (arcs > std::numeric_limits<uint32_t>::max() - Rows::kPadding) throw std::bad_alloc();
  rows_.targets.resize(arcs + Rows::kPadding);
  std::fill_n(&rows_.targets[arcs], Rows::kPadding, 0);
  if (direct) {
    JoinWords(lists, meter.limits().threads);
  } else {
    JoinThroughBuckets(lists, buckets);
  }
}

void Graph::JoinWords(const std::vector<BucketList>& lists, unsigned threads) {
  rows_.offsets.assign(words() + 1, 0);
  in_two_buckets_.assign(words(), 0);
  uint32_t* const slot = rows_.offsets.data() + 1;
  ForEachBucket(lists, threads,
                [slot, in_two = in_two_buckets_.data()](std::span<const uint32_t> bucket) {
                  for (const uint32_t member : bucket) {
                    const uint32_t word = Id(member);
                    const uint32_t degree = slot[word];
                    slot[word] = degree + bucket.size() - 1;
                    in_two[word] = degree > 0 ? 1 : 0;
                  }
                });
  DegreesToCursors();
  ForEachBucket(lists, threads,
                [slot, targets = rows_.targets.data()](std::span<const uint32_t> bucket) {
                  const size_t others = bucket.size() - 1;
                  for (size_t i = 0; i <= others; ++i) {
                    uint32_t* const row = targets + slot[Id(bucket[i])];
                    slot[Id(bucket[i])] += others;
                    for (size_t j = 0; j < others; ++j) row[j] = Id(bucket[j + (j >= i ? 1 : 0)]);
                  }
                });
}

void Graph::JoinThroughBuckets(const std::vector<BucketList>& lists, uint64_t buckets) {
  rows_.offsets.assign(words() + buckets + 1, 0);
  uint32_t* const slot = rows_.offsets.data() + 1;
  const auto for_each_membership = [&](auto join) {
    uint32_t bucket = words();
    ForEachBucket(lists, 1, [&](std::span<const uint32_t> members) {
      for (const uint32_t member : members) join(Id(member), bucket);
      ++bucket;
    });
  };
  for_each_membership([&](uint32_t word, uint32_t bucket) {
    ++slot[word];
    ++slot[bucket];
  });
  DegreesToCursors();
  for_each_membership([&](uint32_t word, uint32_t bucket) {
    rows_.targets[slot[word]++] = bucket;
    rows_.targets[slot[bucket]++] = word;
  });
}

// Turns offsets[node + 1] from the node's degree into the start of its row. Filling the row then
// moves it on to the row's end, where it belongs.
void Graph::DegreesToCursors() {
  uint32_t start = 0;
  uint32_t largest = 0;
  for (uint32_t& entry : rows_.offsets) {
    const uint32_t degree = entry;
    entry = start;
    start += degree;
    largest = std::max(largest, degree);
  }
  rows_.max_degree = largest;
}

}  // namespace hops::word
