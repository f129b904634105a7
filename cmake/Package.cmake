# `cmake --install` and `cpack`. The libraries and programs install themselves: see Targets.cmake.
include(CMakePackageConfigHelpers)

# Headers in deeper folders are internal, and no public one includes them.
foreach(folder solvers/hops solvers/hops/search datasets/hops/datasets bench/hops/harness)
  file(GLOB headers CONFIGURE_DEPENDS ${folder}/*.h)
  string(REGEX MATCH "hops.*" destination ${folder})
  install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${destination})
endforeach()
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/hops)
install(EXPORT hopsTargets NAMESPACE hops:: DESTINATION ${package_dir})
write_basic_package_version_file(${PROJECT_BINARY_DIR}/hopsConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES cmake/hopsConfig.cmake ${PROJECT_BINARY_DIR}/hopsConfigVersion.cmake
  DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The hops authors")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS "python3 (>= 3.9)" libabsl-dev libbenchmark-dev
    libcsv-dev libhunspell-dev libhwy-dev libicu-dev libre2-dev libuchardet-dev libyaml-dev
    pkg-config zlib1g-dev)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, git, valgrind, wamerican")
  include(CPack)
endif()
