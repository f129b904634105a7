# The workload that calibrate.py measures the gate with, once for each share of
# extra work. "same" is a second file with no extra work.
foreach(variant IN ITEMS base:0 same:0 plus1:1 plus3:3 plus5:5)
  string(REPLACE ":" ";" variant "${variant}")
  list(GET variant 0 name)
  list(GET variant 1 percent)
  add_executable(calibration-${name} extra_work.cc)
  target_compile_definitions(calibration-${name} PRIVATE EXTRA_PERCENT=${percent})
  target_link_libraries(calibration-${name} PRIVATE calibration-workload)
  set_target_properties(calibration-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${HOPS_PROGRAM_DIR})
  list(APPEND programs calibration-${name})
endforeach()

add_library(calibration-workload OBJECT workload.cc)
target_compile_features(calibration-workload PUBLIC cxx_std_20)
target_link_libraries(calibration-workload PUBLIC benchmark::benchmark)

# The programs that suite.py and losses.py measure the gate with.
foreach(name IN ITEMS suite losses)
  add_executable(calibration-${name} workload_${name}.cc)
  target_link_libraries(calibration-${name} PRIVATE benchmark::benchmark Threads::Threads)
  set_target_properties(calibration-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${HOPS_PROGRAM_DIR})
  list(APPEND programs calibration-${name})
endforeach()

# The program that commands.py times the library's calls with.
add_executable(calibration-calls calls.cc)
target_link_libraries(calibration-calls PRIVATE hops::datasets benchmark::benchmark)
set_target_properties(calibration-calls PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${HOPS_PROGRAM_DIR})

add_custom_target(calibration DEPENDS ${programs})
