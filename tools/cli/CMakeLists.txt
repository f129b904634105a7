hops_add_program(hops
  answer.cc arrivals.cc check.cc command_line.cc dictionary.cc generate.cc list.cc main.cc memory.cc
  output.cc session.cc single.cc stats.cc word.cc word_solver.cc)
target_include_directories(hops PRIVATE ${PROJECT_SOURCE_DIR}/tools)
target_include_directories(hops SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS})
target_compile_definitions(hops PRIVATE HOPS_VERSION="${PROJECT_VERSION}")
target_link_libraries(hops PRIVATE hops::check hops::puzzles)
# A sanitizer's shadow memory is beyond any limit that a user would set.
if(HOPS_SANITIZE)
  target_compile_definitions(hops PRIVATE HOPS_SANITIZED)
endif()
