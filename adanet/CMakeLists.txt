adanet_add_layer(core
  USES FastFloat::fast_float hwy::hwy nlohmann_json::nlohmann_json protobuf::libprotobuf-lite TBB::tbb ZLIB::ZLIB)

protobuf_generate_cpp(model_sources model_headers model/model.proto)
target_sources(adanet_core PRIVATE ${model_sources})
target_include_directories(adanet_core SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(${model_sources} PROPERTIES COMPILE_OPTIONS -w SKIP_PRECOMPILE_HEADERS ON)
