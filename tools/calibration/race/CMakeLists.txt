# The programs that calibrate_race.py measures the race with.
add_executable(calibration-race contenders.cc)
add_executable(calibration-whole whole_searches.cc)
add_executable(calibration-loops EXCLUDE_FROM_ALL container_loops.cc)
target_link_libraries(calibration-loops PRIVATE hops_containers)
foreach(program calibration-race calibration-whole calibration-loops)
  target_link_libraries(${program} PRIVATE hops::harness)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${HOPS_PROGRAM_DIR})
endforeach()
