cmake_minimum_required(VERSION 3.22)
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_CURRENT_BINARY_DIR)
  message(FATAL_ERROR "The program `bench` would collide with the folder `bench`. "
                      "Build aside: cmake -S . -B build")
endif()
project(hops VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Benchmarks and solvers for shortest-path search on implicit graphs")

option(HOPS_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(HOPS_PEERS "Race outside graph libraries, hash sets and Maude where they are installed" ON)
option(HOPS_WERROR "Treat warnings as errors" OFF)
set(HOPS_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()
set(HOPS_PROGRAM_DIR ${PROJECT_BINARY_DIR})

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(solvers)
add_subdirectory(datasets)
add_subdirectory(bench bench.dir)  # The program is named `bench` too.
add_subdirectory(tools)
hops_share_code_flags(hops_harness)
if(HOPS_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()
include(cmake/Package.cmake)
