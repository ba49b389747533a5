# The core is all of libadanet_core, which a program that only predicts links. Each folder comes with those below it.
set(core_folders text base system options kernels data/cells data/encode graph model predict serving)
adanet_add_layer(core FOLDERS ${core_folders} FILES data/*.cpp
  USES FastFloat::fast_float hwy::hwy nlohmann_json::nlohmann_json protobuf::libprotobuf ZLIB::ZLIB utf8proc xxhash
       zstd::libzstd_shared)

# The toolkit is the rest: threads, plugins, tables, training and export.
adanet_add_layer(toolkit
  FOLDERS machine registry data/table data/arrow data/columns data/files data/csv data/read data/infer data/datasets
          data/checks data/split optimizers events debug loop stream explain export
  EXCEPT /linked_library
  USES Boost::boost hwy::hwy Iconv::Iconv ONNX::onnx_proto protobuf::libprotobuf TBB::tbb ZLIB::ZLIB utf8proc
       xtensor zstd::libzstd_shared ${CMAKE_DL_LIBS})
adanet_add_layer(linalg FOLDERS linalg USES ${ADANET_ARRAY_LIBRARIES})
if(ADANET_HAS_ARROW)
  adanet_add_layer(arrow FILES data/arrow/linked_library.cpp USES Arrow::arrow_shared Parquet::parquet_shared)
endif()

function(adanet_add_messages layer proto)
  protobuf_generate(APPEND_PATH LANGUAGE cpp OUT_VAR sources PROTOS ${proto})
  target_sources(adanet_${layer}_layer PRIVATE ${sources})
  target_include_directories(adanet_${layer}_layer SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -w SKIP_PRECOMPILE_HEADERS ON)
endfunction()
adanet_add_messages(core model/format/model.proto)
adanet_add_messages(toolkit events/event.proto)

set_source_files_properties(serving/adanet.cpp PROPERTIES COMPILE_DEFINITIONS ADANET_VERSION="${PROJECT_VERSION}")
