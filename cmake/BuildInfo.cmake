# Tells the harness which commit, compiler and flags built it. The commit is looked up on every
# build, when this file runs as a script.
if(CMAKE_SCRIPT_MODE_FILE)
  set(commit unknown)
  if(EXISTS ${SOURCE}/.git)
    execute_process(COMMAND git -C ${SOURCE} describe --always --dirty --abbrev=64 --exclude=*
      OUTPUT_VARIABLE described OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    if(described)
      set(commit ${described})
    endif()
  endif()
  configure_file(${OUTPUT}.in ${OUTPUT} @ONLY)
  return()
endif()

function(hops_add_build_info target)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/build_info.cc)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  string(JOIN " " flags ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}} ${HOPS_CODE_FLAGS})
  file(WRITE ${output}.in "#include \"hops/harness/plan/build.h\"
const hops::harness::BuildInfo hops::harness::kBuild = {
    \"@commit@\", \"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\",
    R\"flags(${flags})flags\", \"${CMAKE_BUILD_TYPE}\", \"${HOPS_CONTAINERS_LEFT_OUT}\"};
")
  add_custom_target(hops_build_info
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${output}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    BYPRODUCTS ${output} VERBATIM)
  add_dependencies(${target} hops_build_info)
  target_sources(${target} PRIVATE ${output})
endfunction()
