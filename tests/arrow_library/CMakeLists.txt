# Debian has no Arrow, and conda-forge's cannot share a process with Debian's Protobuf. So the one file that calls it is
# tested alone, with the Arrow that the tests' Python has.
if(NOT ADANET_BUILD_PYTHON)
  return()
endif()
cmake_path(SET prefix NORMALIZE "${Python_EXECUTABLE}/../..")
if(NOT EXISTS ${prefix}/include/parquet/arrow/reader.h)
  return()
endif()

add_executable(copy_table copy_table.cpp ${PROJECT_SOURCE_DIR}/adanet/data/arrow/linked_library.cpp)
adanet_configure_target(copy_table)
target_compile_options(copy_table PRIVATE -O0)
target_include_directories(copy_table SYSTEM PRIVATE ${prefix}/include)
target_link_directories(copy_table PRIVATE ${prefix}/lib)
target_link_libraries(copy_table PRIVATE arrow parquet)
