# One set of flags for everything, so that baselines, peers and tuned code are built alike.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)

# Aligned functions keep an edit in one place from shifting the loops in another.
set(HOPS_CODE_FLAGS -falign-functions=64)
# A project that adds hops and chooses no build type would otherwise race unoptimised code.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  separate_arguments(release_flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS_RELEASE}")
  list(APPEND HOPS_CODE_FLAGS ${release_flags})
endif()
if(HOPS_SANITIZE)
  list(APPEND HOPS_CODE_FLAGS -fsanitize=${HOPS_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${HOPS_SANITIZE})
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    add_compile_options(-fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/sanitizer-ignorelist.txt)
  endif()
endif()
add_compile_options(${HOPS_CODE_FLAGS} -Wall -Wextra -Wshadow $<$<BOOL:${HOPS_WERROR}>:-Werror>)
# GCC 12 reports overlaps and overflows that cannot happen inside std::string.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-array-bounds -Wno-restrict -Wno-stringop-overflow)
endif()

# Highway compiles vector code once for each target. Processors older than SSE4 can do with the
# portable one, and the later kinds of AVX-512, which have the lower bits, with the first.
add_compile_definitions("HWY_DISABLED_TARGETS=(HWY_SSSE3|(HWY_AVX3-1))")

include(${CMAKE_CURRENT_LIST_DIR}/Precompile.cmake)

# hops_add_library(NAME [SOURCES...]): the installed library hops::NAME, its headers rooted here.
function(hops_add_library name)
  add_library(hops_${name} STATIC ${ARGN})
  add_library(hops::${name} ALIAS hops_${name})
  set_target_properties(hops_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(hops_${name} PUBLIC cxx_std_20)
  target_include_directories(hops_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  hops_use_precompiled(hops_${name} hops_standard_headers)
  install(TARGETS hops_${name} EXPORT hopsTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

# Code that a user races against ours has to be compiled as ours is, so `target` hands its flags to
# whatever links it. A Debug build is left alone, and the harness then refuses to rank.
function(hops_share_code_flags target)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}")
  list(APPEND flags ${HOPS_CODE_FLAGS})
  list(FILTER flags INCLUDE REGEX "^-(O|DNDEBUG$|falign-|march=|mtune=)")
  target_compile_options(${target} INTERFACE "$<$<NOT:$<CONFIG:Debug>>:${flags}>")
endfunction()

# hops_add_program(NAME [SOURCES...]): an installed program, built at the top of the build tree.
function(hops_add_program name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${HOPS_PROGRAM_DIR})
  hops_use_precompiled(${name} hops_standard_headers)
  install(TARGETS ${name})
endfunction()
