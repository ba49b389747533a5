adanet_add_layer(heads ABOVE core
  SOURCES binary.cpp classes.cpp head.cpp metric.cpp multiclass.cpp ranking.cpp regression.cpp)
