# The programs that calibrate_race.py measures the race with.
add_executable(calibration-race contenders.cc)
add_executable(calibration-whole whole_searches.cc)
foreach(program calibration-race calibration-whole)
  target_link_libraries(${program} PRIVATE hops::harness)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${HOPS_PROGRAM_DIR})
endforeach()
