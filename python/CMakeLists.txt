find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_DIR OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
nanobind_add_module(_native STABLE_ABI NB_DOMAIN adanet NB_SUPPRESS_WARNINGS ${sources})
adanet_configure_target(_native)
adanet_group_by_folder(${sources})
target_compile_definitions(_native PRIVATE ADANET_VERSION="${PROJECT_VERSION}")
target_link_libraries(_native PRIVATE adanet::adanet)

# With this kind of search path, the loader also follows the interpreter's own. A conda environment thereby keeps its
# newer libstdc++, which its other packages need, even if this one is imported first.
target_link_options(_native PRIVATE LINKER:--disable-new-dtags)
target_link_options(adanet_adanet_library PRIVATE LINKER:--disable-new-dtags)
set_target_properties(_native PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/lib)

if(SKBUILD)
  install(TARGETS _native DESTINATION .)
  return()
endif()

# The package as the tests import it, with PYTHONPATH=<build folder>/python.
set(package ${CMAKE_CURRENT_BINARY_DIR}/adanet)
set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH $ORIGIN/../../lib)
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/adanet adanet/*.py* adanet/py.typed)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/adanet/${module} ${package}/${module} SYMBOLIC)
endforeach()
