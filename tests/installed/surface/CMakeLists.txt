# One program that uses the names which the manual shows, and so must keep building against every later release.
cmake_minimum_required(VERSION 3.22)
project(surface LANGUAGES CXX)

find_package(adanet REQUIRED)
find_package(xtensor REQUIRED)

# The manual says that this part needs only the core.
add_library(graphs SHARED graphs.cpp)
target_link_libraries(graphs PRIVATE adanet::core)
target_link_options(graphs PRIVATE LINKER:--no-undefined)

add_executable(surface main.cpp parts.cpp)
target_link_libraries(surface PRIVATE graphs adanet::adanet xtensor)
