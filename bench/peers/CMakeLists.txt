# Optional: `bench` races whichever are installed.
add_library(hops_peers STATIC peers.cc)
target_link_libraries(hops_peers PUBLIC hops::harness)
hops_use_precompiled(hops_peers hops_standard_headers)
if(NOT HOPS_PEERS)
  return()
endif()

# hops_add_peer(NAME LIBRARIES...)
function(hops_add_peer name)
  target_sources(hops_peers PRIVATE ${name}.cc)
  target_link_libraries(hops_peers PRIVATE ${ARGN})
  string(TOUPPER ${name} upper)
  target_compile_definitions(hops_peers PRIVATE HOPS_HAVE_${upper})
  message(STATUS "hops: building the peer ${name}")
endfunction()

hops_add_peer(boost Boost::headers)

# Before 0.10 its integers were doubles; 1.0 changes its signatures again.
pkg_check_modules(hops_igraph QUIET IMPORTED_TARGET igraph>=0.10 igraph<1)
if(hops_igraph_FOUND)
  hops_add_peer(igraph PkgConfig::hops_igraph)
endif()

# It has no CMake package. conda-forge's lies in Python's site-packages: add that to
# CMAKE_PREFIX_PATH.
find_library(HOPS_NETWORKIT_LIBRARY networkit)
find_path(HOPS_NETWORKIT_INCLUDE_DIR networkit/distance/BidirectionalBFS.hpp)
if(HOPS_NETWORKIT_LIBRARY AND HOPS_NETWORKIT_INCLUDE_DIR)
  hops_add_peer(networkit ${HOPS_NETWORKIT_LIBRARY})
  target_sources(hops_peers PRIVATE networkit_labels.cc)
  target_include_directories(hops_peers SYSTEM PRIVATE ${HOPS_NETWORKIT_INCLUDE_DIR})
endif()

# It races where `bench` finds the program.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  hops_add_peer(maude)
  target_sources(hops_peers PRIVATE interpreter.cc)
endif()
