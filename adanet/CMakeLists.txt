adanet_add_layer(core
  SOURCES
    base/files.cpp
    base/machine.cpp
    base/matrix.cpp
    base/parallel.cpp
    base/random.cpp
    base/text.cpp
    data/csv_writer.cpp
    data/dataset.cpp
    data/encode.cpp
    data/infer.cpp
    data/iso_time.cpp
    data/record_reader.cpp
    data/row_keys.cpp
    data/splits.cpp
    data/table.cpp
    data/table_reader.cpp
    graph/executor.cpp
    graph/graph.cpp
    graph/layers.cpp
    graph/op_table.cpp
    graph/ops/activations.cpp
    graph/ops/affine.cpp
    graph/ops/arithmetic.cpp
    graph/ops/columns.cpp
    graph/ops/embeddings.cpp
    graph/ops/encodings.cpp
    graph/ops/forest.cpp
    graph/ops/reductions.cpp
    graph/predict.cpp
    graph/shape.cpp
    kernels/activation.cpp
    kernels/arithmetic.cpp
    kernels/cross_entropy.cpp
    kernels/matmul.cpp
    kernels/periodic.cpp
    kernels/piecewise.cpp
    kernels/updates.cpp
    model/inspect.cpp
    model/model.cpp
    model/model_file.cpp
    model/predict_file.cpp
    model/prediction_columns.cpp
    model/stored_graph.cpp
    optimizers/descent.cpp
    optimizers/optimizer.cpp
    optimizers/schedule.cpp
    options/declare.cpp
    options/json.cpp
    options/json_schema.cpp
    options/option.cpp
    options/registry.cpp
    options/resolve.cpp
    options/setting.cpp
  USES FastFloat::fast_float hwy::hwy nlohmann_json::nlohmann_json protobuf::libprotobuf-lite TBB::tbb ZLIB::ZLIB)

protobuf_generate_cpp(model_sources model_headers model/model.proto)
target_sources(adanet_core PRIVATE ${model_sources})
target_include_directories(adanet_core SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(${model_sources} PROPERTIES COMPILE_OPTIONS -w)
