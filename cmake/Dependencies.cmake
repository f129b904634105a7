# One message names all that is missing or too old.
set(hops_missing)

# hops_require(NAME VERSION DEBIAN_PACKAGE [ARGUMENTS...]). The version is compared here, since some
# packages would refuse any but the one asked for.
macro(hops_require name version package)
  find_package(${name} QUIET ${ARGN})
  if(NOT ${name}_FOUND)
    list(APPEND hops_missing "${name} ${version} or later (Debian: ${package})")
  elseif(${name}_VERSION AND ${name}_VERSION VERSION_LESS ${version})
    list(APPEND hops_missing "${name} ${version} or later (found ${${name}_VERSION})")
  endif()
endmacro()

set(hops_oldest_GNU 12)
set(hops_oldest_Clang 14)
set(hops_oldest ${hops_oldest_${CMAKE_CXX_COMPILER_ID}})
if(hops_oldest AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS hops_oldest)
  list(APPEND hops_missing "GCC 12 or clang 14, or later (found ${CMAKE_CXX_COMPILER_VERSION})")
endif()

find_package(Threads REQUIRED)
hops_require(absl 20220623 libabsl-dev)
hops_require(benchmark 1.7 libbenchmark-dev)
hops_require(Boost 1.74 libboost-dev CONFIG)
hops_require(CLI11 2.1 libcli11-dev)
hops_require(hwy 1.0 libhwy-dev)
hops_require(Python3 3.9 python3 COMPONENTS Interpreter)
hops_require(RapidJSON 1.1 rapidjson-dev)
hops_require(ZLIB 1.2 zlib1g-dev)
if(HOPS_BUILD_TESTS)
  hops_require(GTest 1.12 "libgtest-dev, libgmock-dev" CONFIG)
  hops_require(nlohmann_json 3.11 nlohmann-json3-dev)
endif()

# Debian ships these without CMake packages.
hops_require(PkgConfig 0.29 pkg-config)
if(PkgConfig_FOUND)
  pkg_check_modules(hops_text QUIET IMPORTED_TARGET
    hunspell>=1.7 icu-uc>=66 re2 uchardet yaml-0.1>=0.2)
endif()
if(hops_text_FOUND)
  # RE2 asks for -pthread, with which the precompiled headers would not fit.
  set_property(TARGET PkgConfig::hops_text PROPERTY INTERFACE_COMPILE_OPTIONS)
else()
  list(APPEND hops_missing "Hunspell 1.7, ICU 66, RE2, uchardet and libyaml 0.2, or later (Debian: \
libhunspell-dev, libicu-dev, libre2-dev, libuchardet-dev, libyaml-dev)")
endif()
find_library(HOPS_CSV_LIBRARY csv)
if(NOT HOPS_CSV_LIBRARY)
  list(APPEND hops_missing "libcsv 3 or later (Debian: libcsv-dev)")
endif()

if(hops_missing)
  list(JOIN hops_missing "\n  " hops_missing)
  message(FATAL_ERROR "hops needs:\n  ${hops_missing}\n"
                      "On Debian and Ubuntu, `./run build` installs what is missing.")
endif()
