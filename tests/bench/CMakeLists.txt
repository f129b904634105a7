add_executable(faulty_bench faulty.cc)
target_link_libraries(faulty_bench PRIVATE hops::harness)
set_target_properties(faulty_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${HOPS_PROGRAM_DIR}/tests)

add_executable(mixed_bench mixed.cc unoptimised.cc)
target_link_libraries(mixed_bench PRIVATE hops::harness)
set_target_properties(mixed_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${HOPS_PROGRAM_DIR}/tests)
set_source_files_properties(unoptimised.cc PROPERTIES COMPILE_OPTIONS -O0)

hops_add_test(peers peers_test.cc)
target_link_libraries(peers_test PRIVATE hops_peers hops_word_oracle)

hops_add_test(standings advice_test.cc standings_test.cc)
target_link_libraries(standings_test PRIVATE hops::harness)

hops_add_test(fiber fiber_test.cc)
target_link_libraries(fiber_test PRIVATE hops::harness)

hops_add_test(footprint footprint_test.cc)
target_link_libraries(footprint_test PRIVATE hops::harness benchmark::benchmark)

hops_add_test(format format_test.cc)
target_link_libraries(format_test PRIVATE hops::harness)

# hops::harness hands on its own level of optimisation, which only a file's options can overrule.
# GCC crashes on a precompiled header of another level.
set_source_files_properties(advice_test.cc fiber_test.cc footprint_test.cc format_test.cc
  peers_test.cc standings_test.cc PROPERTIES COMPILE_OPTIONS "${test_options}")
