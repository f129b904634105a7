// Other containers and hashes in the very searches that hops ships, one line each:
//
//   own_container --tier=smoke --benchmark_filter=word/sets
//   own_container --tier=smoke --benchmark_filter='race/.*/(plain|flat_hash|.*_set|.*_map)$'
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <unordered_set>

#include "absl/container/flat_hash_set.h"
#include "hops/harness/sets.h"
#include "hops/harness/suite.h"
#include "hops/search.h"

using hops::Bfs, hops::Bidirectional, hops::MakeStrategy;
using hops::Board, hops::Rewrite, hops::Word;

// Fowler, Noll and Vo's hash.
struct Fnv {
  size_t operator()(const std::string& text) const {
    uint64_t hash = 0xCBF29CE484222325;
    for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001B3;
    return hash;
  }
};

int main(int argc, char** argv) {
  hops::Suite suite = hops::Suite::Standard();
  // Rows of the phase `sets`.
  hops::AddContainer<Word, absl::flat_hash_set<std::string, Fnv>>(suite, "absl_flat", "fnv");
  hops::AddVisitedSet<std::map<std::string, bool>>(suite, "std_map");

  // Strategies, which meet the others in every other phase.
  suite.AddStrategy(MakeStrategy<Word, Bfs<Word, std::set<std::string>>>(
      "std_set", "plain", "a tree in place of the hash table"));
  suite.AddStrategy(MakeStrategy<Board, Bidirectional<Board, std::map<uint32_t, bool>>>(
      "std_map", "std_bidirectional", "a tree in place of the hash table"));
  suite.AddStrategy(MakeStrategy<Rewrite, Bfs<Rewrite, std::unordered_set<std::string>>>(
      "unordered_set", "plain", "a hash table in place of the tree"));
  return suite.Run(argc, argv);
}
