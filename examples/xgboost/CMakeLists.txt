cmake_minimum_required(VERSION 3.22)
project(adanet_xgboost LANGUAGES CXX)

find_package(adanet REQUIRED)
# Debian's CMake package for XGBoost names a program that libxgboost-dev lacks.
find_library(XGBOOST_LIBRARY xgboost REQUIRED)

add_library(adanet_xgboost MODULE plugin.cpp trees.cpp)
target_link_libraries(adanet_xgboost PRIVATE adanet::adanet ${XGBOOST_LIBRARY})
