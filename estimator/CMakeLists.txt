adanet_add_layer(estimator USES ${ADANET_ARRAY_LIBRARIES} Boost::boost yaml-cpp::yaml-cpp)
set_source_files_properties(lineage/lineage.cpp PROPERTIES COMPILE_DEFINITIONS ADANET_VERSION="${PROJECT_VERSION}")

if(ADANET_USE_MPI AND MPI_CXX_FOUND)
  target_link_libraries(adanet_estimator_layer PRIVATE MPI::MPI_CXX)
  set_source_files_properties(cluster/cluster.cpp PROPERTIES COMPILE_DEFINITIONS ADANET_HAS_MPI)
else()
  set_source_files_properties(cluster/mpi_cluster.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
