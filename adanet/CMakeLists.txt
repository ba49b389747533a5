# Serving needs no BLAS, so the one folder that calls it is a layer of its own.
adanet_add_layer(linalg FOLDER linalg USES ${ADANET_ARRAY_LIBRARIES})
adanet_add_layer(core EXCEPT "(/linalg/|/linked_library)"
  USES Boost::boost FastFloat::fast_float hwy::hwy Iconv::Iconv nlohmann_json::nlohmann_json ONNX::onnx_proto
       protobuf::libprotobuf TBB::tbb ZLIB::ZLIB utf8proc xtensor xxhash zstd::libzstd_shared ${CMAKE_DL_LIBS})

# Nor does it need Arrow.
if(ADANET_HAS_ARROW)
  adanet_add_layer(arrow FOLDER data/arrow ONLY linked_library USES Arrow::arrow_shared Parquet::parquet_shared)
endif()

protobuf_generate(APPEND_PATH LANGUAGE cpp OUT_VAR proto_sources PROTOS model/format/model.proto events/event.proto)
target_sources(adanet_core_layer PRIVATE ${proto_sources})
target_include_directories(adanet_core_layer SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(${proto_sources} PROPERTIES COMPILE_OPTIONS -w SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(serving/adanet.cpp PROPERTIES COMPILE_DEFINITIONS ADANET_VERSION="${PROJECT_VERSION}")
