cmake_minimum_required(VERSION 3.22)
project(architectures LANGUAGES CXX)

find_package(adanet REQUIRED)
foreach(name ft_transformer deep_cross mixture_of_experts ridge)
  add_library(${name} MODULE ${name}.cpp)
  target_link_libraries(${name} PRIVATE adanet::adanet)
endforeach()

find_package(xtensor REQUIRED)
find_package(xtensor-blas REQUIRED)
find_package(LAPACK REQUIRED)
target_link_libraries(ridge PRIVATE xtensor xtensor-blas LAPACK::LAPACK)
