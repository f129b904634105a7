# The containers of the phase `sets`. A line of the table below is all that a library needs.
add_library(hops_containers INTERFACE)
target_link_libraries(hops_containers INTERFACE absl::btree absl::node_hash_set)
set(includes "")
set(entries "")
set(left_out "")

# hops_add_container(NAME TEMPLATE HEADER [ADAPTER]): the hash set TEMPLATE<Key, Hash>, if HEADER is
# found. ADAPTER is a header of ours to include in its place.
macro(hops_add_container name template header)
  find_path(HOPS_${name}_INCLUDE_DIR ${header})
  if(HOPS_PEERS AND HOPS_${name}_INCLUDE_DIR)
    target_include_directories(hops_containers SYSTEM INTERFACE ${HOPS_${name}_INCLUDE_DIR})
    set(headers ${header} ${ARGN})
    list(GET headers -1 included)
    string(APPEND includes "#include <${included}>\n")
    string(APPEND entries " \\\n  ADD(${name}, ${template})")
  else()
    list(APPEND left_out ${name})
  endif()
endmacro()

hops_add_container(boost_flat boost::unordered_flat_set boost/unordered/unordered_flat_set.hpp)
hops_add_container(google_dense hops::harness::GoogleDenseSet sparsehash/dense_hash_set
  hops/harness/containers/google_dense.h)
hops_add_container(ska_flat ska::flat_hash_set flat_hash_map.hpp)
hops_add_container(tsl_hopscotch tsl::hopscotch_set tsl/hopscotch_set.h)
hops_add_container(tsl_robin tsl::robin_set tsl/robin_set.h)
hops_add_container(unordered_dense ankerl::unordered_dense::set ankerl/unordered_dense.h)

list(JOIN left_out ", " left_out)
if(left_out)
  message(STATUS "hops: the phase `sets` leaves out ${left_out}")
endif()
set(HOPS_CONTAINERS_LEFT_OUT "${left_out}" PARENT_SCOPE)

# As a system header, it keeps the libraries' warnings quiet.
file(CONFIGURE OUTPUT include/hops_found_containers.h
  CONTENT "${includes}#define HOPS_FOUND_CONTAINERS(ADD)${entries}\n")
target_include_directories(hops_containers SYSTEM INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/include)
target_sources(hops_harness PRIVATE board.cc rewrite.cc word.cc)
target_link_libraries(hops_harness PRIVATE $<BUILD_INTERFACE:hops_containers>)
