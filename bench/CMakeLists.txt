include(${PROJECT_SOURCE_DIR}/cmake/BuildInfo.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

# Internal: the harness and `hops` share it.
set(sources board_problem.cc build.cc descendants.cc judge.cc keeper.cc process.cc report.cc
  rewrite_problem.cc sanitizers.cc solution.cc source.cc strategy.cc word_problem.cc)
list(TRANSFORM sources PREPEND hops/check/)
hops_add_library(check ${sources})
target_link_libraries(hops_check PUBLIC hops::datasets absl::strings PRIVATE PkgConfig::hops_text)
hops_embed(hops_check hops/check/drivers.h hops::check
  kStopwatchSource hops/support/stopwatch.h kMethodSource hops/check/drivers/method.h
  kProgramSource hops/check/drivers/program.cc kPythonSource hops/check/drivers/driver.py)

# Internal: the puzzles' kits. They are apart from the harness, which replaces operator new, so that
# `hops` can list them.
file(GLOB sources CONFIGURE_DEPENDS hops/harness/puzzles/*/*.cc)
hops_add_library(puzzles hops/harness/kit.cc ${sources})
target_link_libraries(hops_puzzles PUBLIC hops::datasets PRIVATE hops::check hwy::hwy)

set(sources session.cc suite.cc
  plan/build.cc plan/library_flags.cc plan/options.cc plan/plan.cc
  measure/container_race.cc measure/fiber.cc measure/footprint.cc measure/heap.cc
  measure/indexes.cc measure/laps.cc measure/loop_timer.cc measure/race.cc measure/record.cc
  measure/results.cc measure/slices.cc measure/turns.cc
  standings/advice.cc standings/containers.cc standings/estimate.cc standings/field.cc
  standings/standings.cc
  show/console.cc show/containers.cc show/context.cc show/format.cc show/interrupt.cc
  show/leaderboard.cc show/progress.cc show/query_table.cc show/reporter.cc show/summary.cc
  puzzles/check.cc puzzles/solutions.cc)
list(TRANSFORM sources PREPEND hops/harness/)
hops_add_library(harness ${sources})
add_subdirectory(hops/harness/containers)
hops_add_build_info(hops_harness)
target_link_libraries(hops_harness PUBLIC hops::puzzles PRIVATE hops::check benchmark::benchmark
  hwy::hwy absl::strings)
set_source_files_properties(hops/harness/plan/library_flags.cc PROPERTIES COMPILE_DEFINITIONS
  HOPS_MIN_TIME_HAS_UNIT=$<VERSION_GREATER_EQUAL:${benchmark_VERSION},1.8>)

# What suite.h needs, for a user's own puzzle, from the folders that are otherwise internal.
foreach(header plan/any_kit.h plan/build.h plan/entrant.h measure/answer_checker.h
    measure/answer_sheet.h measure/fixture.h measure/fixture_for.h measure/kit_for.h
    measure/oracle.h measure/trials.h)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES hops/harness/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/hops/harness/${folder})
endforeach()

add_subdirectory(peers)
hops_add_program(bench main.cc)
target_link_libraries(bench PRIVATE hops_peers)
