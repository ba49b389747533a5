cmake_minimum_required(VERSION 3.22)
project(gated LANGUAGES CXX)

find_package(adanet REQUIRED)

add_library(gated MODULE gated.cpp)
target_link_libraries(gated PRIVATE adanet::adanet)
