# A conda environment's libraries need its own compiler. One that is active only for its Python is passed over.
if(DEFINED ENV{CONDA_PREFIX})
  string(FIND "${CMAKE_CXX_COMPILER}" "$ENV{CONDA_PREFIX}/" conda_compiler_at)
  if(NOT conda_compiler_at EQUAL 0 AND NOT "$ENV{CONDA_PREFIX}" IN_LIST CMAKE_PREFIX_PATH)
    list(APPEND CMAKE_IGNORE_PREFIX_PATH $ENV{CONDA_PREFIX})
  endif()
endif()

if(SKBUILD) # Nor need those beside a Python that is only on the PATH suit the compiler.
  set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)
endif()

set(BLA_VENDOR OpenBLAS)
find_package(BLAS REQUIRED)
find_package(xtensor REQUIRED)
find_package(xtensor-blas REQUIRED)
# Every layer but the core may do its array work with these.
set(ADANET_ARRAY_LIBRARIES BLAS::BLAS xtensor xtensor-blas)
# PyTorch loads its BLAS for the whole process, where it would answer our calls and round them otherwise. So the Python
# package hides a copy of the routines that it needs.
if(SKBUILD)
  find_library(ADANET_OPENBLAS_ARCHIVE libopenblas.a REQUIRED)
  list(PREPEND ADANET_ARRAY_LIBRARIES ${ADANET_OPENBLAS_ARCHIVE})
  add_link_options(LINKER:--as-needed)
endif()

find_package(Boost CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
# A recent Protobuf needs its own CMake package, which Debian's lacks.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf MODULE REQUIRED)
endif()
find_package(ONNX REQUIRED) # after Protobuf, which it uses
if(NOT TARGET ONNX::onnx_proto) # Debian's target has no namespace.
  add_library(ONNX::onnx_proto ALIAS onnx_proto)
endif()
find_package(TBB 2021.5 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

# Debian ships no CMake package for these.
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
add_library(utf8proc UNKNOWN IMPORTED)
set_target_properties(utf8proc PROPERTIES
  IMPORTED_LOCATION ${UTF8PROC_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${UTF8PROC_INCLUDE_DIR})
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
add_library(xxhash INTERFACE IMPORTED)
target_include_directories(xxhash INTERFACE ${XXHASH_INCLUDE_DIR})

if(ADANET_USE_ARROW)
  find_package(Parquet CONFIG QUIET) # It finds Arrow too.
  if(Parquet_FOUND AND Parquet_VERSION VERSION_GREATER_EQUAL 24)
    set(ADANET_HAS_ARROW ON)
  else()
    message(STATUS "Arrow 24 or later was not found, so this build reads no Parquet or Feather files. Debian 12 has "
      "none: conda-forge's is in environment.yml, and the adanet command that `pip install .` adds uses pyarrow.")
  endif()
endif()

if(ADANET_USE_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
endif()

find_package(yaml-cpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp) # The target has no namespace before yaml-cpp 0.8.
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

# Kernels keep tiles of vectors in arrays, which the scalable vectors of SVE and RISC-V do not allow; those processors
# use NEON or plain code. SSSE3 and SSE4 would add to the build time for processors that lack even AVX2.
set_property(TARGET hwy::hwy APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_SSSE3|HWY_SSE4)")
