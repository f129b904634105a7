// Internal. The table of containers. CMakeLists.txt adds the outside libraries that it finds.
#pragma once

#include <hops_found_containers.h>

#include <functional>
#include <set>
#include <string>
#include <type_traits>
#include <unordered_set>

#include "absl/container/btree_set.h"
#include "absl/container/flat_hash_set.h"
#include "absl/container/node_hash_set.h"
#include "absl/hash/hash.h"
#include "hops/harness/sets.h"

namespace hops::harness {

// As its library sets it up. For words, it also serves as the visited set alone.
template <Puzzle P, class Set>
void AddAsItComes(Suite& suite, const char* name) {
  AddContainer<P, Set>(suite, name);
  if constexpr (std::is_same_v<P, Word> && !std::is_same_v<Set, std::unordered_set<std::string>>)
    AddVisitedSet<Set>(suite, name);
}

template <Puzzle P>
void AddEveryContainer(Suite& suite) {
  using Key = typename P::State;
  // A macro, since the templates differ in their further parameters.
  // NOLINTBEGIN(bugprone-macro-parentheses)
#define HOPS_ADD_HASH_SET(name, Set)       \
  AddAsItComes<P, Set<Key>>(suite, #name); \
  AddContainer<P, Set<Key, absl::Hash<Key>>>(suite, #name, "absl");
  // NOLINTEND(bugprone-macro-parentheses)

  HOPS_ADD_HASH_SET(std_unordered, std::unordered_set)
  HOPS_ADD_HASH_SET(absl_flat, absl::flat_hash_set)
  HOPS_ADD_HASH_SET(absl_node, absl::node_hash_set)
  HOPS_FOUND_CONTAINERS(HOPS_ADD_HASH_SET)
#undef HOPS_ADD_HASH_SET
  // The common hash is their own. std::hash leaves an integer as it is, which they cannot bear.
  if constexpr (std::is_same_v<Key, std::string>) {
    AddContainer<P, absl::flat_hash_set<Key, std::hash<Key>, std::equal_to<Key>>>(
        suite, "absl_flat", "std");
    AddContainer<P, absl::node_hash_set<Key, std::hash<Key>, std::equal_to<Key>>>(
        suite, "absl_node", "std");
  }
  AddAsItComes<P, std::set<Key>>(suite, "std_set");
  AddAsItComes<P, absl::btree_set<Key>>(suite, "absl_btree");
}

}  // namespace hops::harness
