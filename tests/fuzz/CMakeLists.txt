# A project of its own, configured by tests/fuzz/run: it instruments the readers alone.
cmake_minimum_required(VERSION 3.22)
project(hops_fuzz LANGUAGES CXX)

set(root ${PROJECT_SOURCE_DIR}/../..)
include(${root}/cmake/Dependencies.cmake)

# The readers' own list of sources and libraries adds to a target of this name.
add_executable(hops_datasets main.cc targets.cc
  ${root}/solvers/hops/board/board.cc ${root}/solvers/hops/rewrite/rewrite.cc
  ${root}/solvers/hops/word/word.cc)
add_subdirectory(${root}/datasets/hops/datasets/text text)
add_subdirectory(${root}/datasets/hops/datasets/read read)

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
set_target_properties(hops_datasets PROPERTIES OUTPUT_NAME fuzz CXX_STANDARD 20)
target_include_directories(hops_datasets PRIVATE ${root} ${root}/solvers ${root}/datasets)
target_compile_definitions(hops_datasets PRIVATE _GLIBCXX_ASSERTIONS)
target_compile_options(hops_datasets PRIVATE -O1 -gline-tables-only ${sanitizers}
  -fsanitize-ignorelist=${root}/cmake/sanitizer-ignorelist.txt)
target_link_options(hops_datasets PRIVATE ${sanitizers})
target_link_libraries(hops_datasets PRIVATE absl::flat_hash_map absl::flat_hash_set)
