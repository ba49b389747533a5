#pragma once

// Parquet and Feather files.

#include <filesystem>
#include <optional>

#include "adanet/data/arrow/arrow_library.h"
#include "adanet/data/files/byte_source.h"
#include "adanet/data/table/memory_source.h"

namespace adanet {

/// For a host that brings its own Arrow, before it opens any table. It serves the whole process.
void use_arrow_library(ArrowLibrary library);

/// Throws an InputError that names the file, and says how to get Arrow, if this build has none.
const ArrowLibrary& arrow_library_for(const std::string& file, ArrowFormat format);

/// By the file's signature.
std::optional<ArrowFormat> arrow_format_of(ByteSource& bytes);
/// By its extension, for a file that is to be written.
std::optional<ArrowFormat> arrow_format_named(const std::filesystem::path& path);

/// The listed columns of the file, or else all.
ArrowStream read_arrow_stream(ByteSource bytes, ArrowFormat format, std::span<const std::string> columns = {});
MemorySource read_arrow_file(ByteSource bytes, ArrowFormat format);

/// The same, but a Parquet file on disk is decoded a batch at a time. Its batches may outlive it.
std::unique_ptr<TableSource> arrow_source(ByteSource bytes, ArrowFormat format);

}  // namespace adanet
