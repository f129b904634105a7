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

set(sources
  race/estimate.cc race/race.cc race/standings.cc
  run/check.cc run/context.cc run/heap.cc run/indexes.cc run/interrupt.cc run/library_flags.cc
  run/options.cc run/plan.cc run/race_rows.cc run/results.cc run/session.cc run/solutions.cc
  run/suite.cc
  show/format.cc show/leaderboard.cc show/progress.cc show/query_board.cc show/race_board.cc
  show/race_view.cc show/reporter.cc show/summary.cc
  standard/batches.cc standard/files.cc standard/floors.cc standard/standard.cc standard/stats.cc)
list(TRANSFORM sources PREPEND hops/harness/)
hops_add_library(harness ${sources})
hops_add_build_info(hops_harness)
target_link_libraries(hops_harness PUBLIC hops::datasets PRIVATE hops::check benchmark::benchmark
  hwy::hwy absl::strings)
set_source_files_properties(hops/harness/run/library_flags.cc PROPERTIES COMPILE_DEFINITIONS
  HOPS_MIN_TIME_HAS_UNIT=$<VERSION_GREATER_EQUAL:${benchmark_VERSION},1.8>)

add_subdirectory(peers)
hops_add_program(bench main.cc)
target_link_libraries(bench PRIVATE hops_peers)
