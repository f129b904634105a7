cmake_minimum_required(VERSION 3.22)
project(hops_examples CXX)

if(NOT TARGET hops::harness)
  find_package(hops REQUIRED)
endif()

foreach(example edge_list eight_puzzle fifteen_puzzle own_container own_strategy)
  add_executable(${example} ${example}.cc)
  target_link_libraries(${example} PRIVATE hops::harness)
endforeach()

add_executable(solve solve.cc)
target_link_libraries(solve PRIVATE hops::solvers)
