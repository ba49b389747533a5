adanet_add_layer(subnetworks ABOVE heads
  SOURCES
    builder.cpp
    builtins.cpp
    early_stopping.cpp
    generator.cpp
    generators/auto.cpp
    generators/auto_networks.cpp
    generators/auto_trees.cpp
    generators/trials.cpp
    generators/pool.cpp
    generators/simple_dnn.cpp
    job.cpp
    minimize.cpp
    networks/column_statistics.cpp
    networks/dnn.cpp
    networks/inputs.cpp
    networks/linear.cpp
    stopping.cpp)

add_subdirectory(trees)
