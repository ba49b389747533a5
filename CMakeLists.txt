cmake_minimum_required(VERSION 3.22)
project(adanet VERSION 0.1.0 DESCRIPTION "AutoML ensemble search" LANGUAGES C CXX)

option(ADANET_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(ADANET_BUILD_BENCHMARKS "Build the benchmark programs" ${PROJECT_IS_TOP_LEVEL})
option(ADANET_BUILD_FUZZERS "Build the libFuzzer programs, as the preset fuzz does" OFF)
option(ADANET_USE_MPI "Share work between machines, if MPI is found" ON)
option(ADANET_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  find_program(ADANET_CCACHE ccache)
  if(ADANET_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without these settings ccache passes over every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${ADANET_CCACHE})
    add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fpch-preprocess>)
  endif()
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
# The program finds the libraries in ../lib, so a generator with several configurations keeps such a pair for each.
set(output_folder "${PROJECT_BINARY_DIR}$<$<BOOL:${CMAKE_CONFIGURATION_TYPES}>:/$<CONFIG>>")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${output_folder}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${output_folder}/lib")
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

set(ADANET_LAYERS adanet heads subnetworks ensemble estimator cli)
foreach(layer IN LISTS ADANET_LAYERS)
  add_subdirectory(${layer})
endforeach()

set(ADANET_SEARCH_LAYERS core linalg heads subnetworks ensemble estimator)
adanet_add_library(adanet adanet ${ADANET_SEARCH_LAYERS} cli)
# All that serving and graphs need, for programs that only predict.
adanet_add_library(core adanet_core core)

include(cmake/Install.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
endif()

if(ADANET_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(ADANET_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
