// Internal. google::dense_hash_set, set up as its users must.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <sparsehash/dense_hash_set>
#include <string>
#include <type_traits>

namespace hops::harness {

// Its own allocator would bypass operator new, and so the count of memory and the huge pages that
// the others get. std::allocator lacks the old members that it asks for.
template <class T>
struct OldStyleAllocator : google::libc_allocator_with_realloc<T> {
  template <class U>
  struct rebind {
    using other = OldStyleAllocator<U>;
  };

  T* allocate(size_t count) { return std::allocator<T>().allocate(count); }
  void deallocate(T* block, size_t count) { std::allocator<T>().deallocate(block, count); }
};

template <class Key, class Hash = std::hash<Key>>
struct GoogleDenseSet
    : google::dense_hash_set<Key, Hash, std::equal_to<Key>, OldStyleAllocator<Key>> {
  // An empty slot holds what no state can be: squares start at 1, and strings are UTF-8.
  GoogleDenseSet() {
    if constexpr (std::is_same_v<Key, std::string>) {
      this->set_empty_key("\xff");
    } else {
      this->set_empty_key(0);
    }
  }

  void reserve(size_t keys) { this->resize(keys); }
};

}  // namespace hops::harness
