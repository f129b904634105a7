// Enters a container in the phase `sets`, where one search races with nothing else changed:
//
//   hops::AddContainer<hops::Word, my::Set<std::string>>(suite, "mine");
//   hops::AddContainer<hops::Word, absl::flat_hash_set<std::string, MyHash>>(suite, "absl_flat",
//   "my"); hops::AddVisitedSet<my::Set<std::string>>(suite, "mine");
//
// A container is any set or map whose keys are the puzzle's states. Its row is named
// CONTAINER-HASH, and replaces one of that name.
#pragma once

#include <string>
#include <type_traits>
#include <unordered_set>
#include <utility>

#include "absl/functional/function_ref.h"
#include "hops/harness/suite.h"
#include "hops/search.h"

namespace hops {
namespace harness {

// The look-ups in a dictionary, compiled once for all the visited sets that go with it. Few of
// them find a word, so calling back costs little.
template <class Set>
class LookUps {
 public:
  using Visit = absl::FunctionRef<void(const std::string&)>;

  LookUps(const Dictionary& dictionary, Meter& meter) : moves_(dictionary, meter) {}

  void Successors(const std::string& word, const Query<Word>& query, Meter& meter,
                  Visit visit) const {
    moves_.Successors(word, query, meter, visit);
  }

  void Predecessors(const std::string& word, const Query<Word>& query, Meter& meter,
                    Visit visit) const {
    moves_.Predecessors(word, query, meter, visit);
  }

 private:
  word::EveryLetter<Set> moves_;
};

// Words and strings multiply too fast for a search from one end. A board's backward moves would
// need an index, whose time is no container's.
template <Puzzle P, class Set>
using SearchWith = std::conditional_t<
    std::is_same_v<P, Word>, Bidirectional<P, Set, LookUps<Set>>,
    std::conditional_t<std::is_same_v<P, Rewrite>, Bidirectional<P, Set>, Bfs<P, Set>>>;

template <Puzzle P, class Search>
void AddSearch(Suite& suite, const Container& container) {
  suite.kit_for<P>().AddContainer(container, MakeStrategy<P, Search>(container.RowName(), "", ""));
}

}  // namespace harness

// For words, `Set` holds the dictionary as well as the visited states.
template <Puzzle P, class Set>
void AddContainer(Suite& suite, std::string name,
                  std::string hash = harness::Container::kDefaultHash) {
  harness::AddSearch<P, harness::SearchWith<P, Set>>(suite, {std::move(name), std::move(hash)});
}

// For words. The dictionary stays in a std::unordered_set, and the row is CONTAINER_visited-HASH.
template <class Set>
void AddVisitedSet(Suite& suite, std::string name,
                   std::string hash = harness::Container::kDefaultHash) {
  using Moves = harness::LookUps<std::unordered_set<std::string>>;
  harness::AddSearch<Word, Bidirectional<Word, Set, Moves>>(
      suite, {std::move(name), std::move(hash), true});
}

}  // namespace hops
