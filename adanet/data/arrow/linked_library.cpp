// Compiled only where Arrow's C++ library is found. No other file knows of it.

#include <arrow/buffer.h>
#include <arrow/c/bridge.h>
#include <arrow/io/memory.h>
#include <arrow/ipc/feather.h>
#include <arrow/table.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/writer.h>

#include <arrow/util/iterator.h>
#include <parquet/file_reader.h>
#include <stdexcept>

#include "adanet/data/arrow/arrow_library.h"

namespace adanet {
namespace {

using SharedTable = std::shared_ptr<arrow::Table>;

void require_ok(const arrow::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.message());
}

template <class Value>
Value value_of(arrow::Result<Value> result) {
  require_ok(result.status());
  return std::move(result).ValueUnsafe();
}

SharedTable parse(std::string bytes, ArrowFormat format) {
  const auto input = std::make_shared<arrow::io::BufferReader>(arrow::Buffer::FromString(std::move(bytes)));
  if (format == ArrowFormat::parquet)
    return value_of(value_of(parquet::arrow::OpenFile(input, arrow::default_memory_pool()))->ReadTable());
  SharedTable table;
  require_ok(value_of(arrow::ipc::feather::Reader::Open(input))->Read(&table));
  return table;
}

ArrowStream read_table(std::string bytes, ArrowFormat format, std::span<const std::string> columns) {
  SharedTable table = parse(std::move(bytes), format);
  require_ok(table->ValidateFull());  // A damaged Feather file can point anywhere.
  std::vector<int> positions;
  for (const std::string& name : columns) {
    positions.push_back(table->schema()->GetFieldIndex(name));
    if (positions.back() < 0) throw std::runtime_error("it has no column '" + name + "'");
  }
  if (!positions.empty()) table = value_of(table->SelectColumns(positions));
  ArrowStream stream;
  require_ok(arrow::ExportRecordBatchReader(std::make_shared<arrow::TableBatchReader>(table), stream.get()));
  return stream;
}

ArrowStream scan_parquet(const std::string& path, std::size_t batch_cells) {
  parquet::ReaderProperties buffering;
  buffering.enable_buffered_stream();
  parquet::arrow::FileReaderBuilder builder;
  require_ok(builder.OpenFile(path, /*memory_map=*/false, buffering));
  parquet::ArrowReaderProperties batching;
  batching.set_pre_buffer(false);
  batching.set_batch_size(1 + static_cast<std::int64_t>(batch_cells) /
                                  std::max(builder.raw_reader()->metadata()->num_columns(), 1));
  const std::shared_ptr<parquet::arrow::FileReader> file = value_of(builder.properties(batching)->Build());
  const std::shared_ptr<arrow::RecordBatchReader> batches = value_of(file->GetRecordBatchReader());
  auto checked = arrow::MakeFunctionIterator([file, batches]() -> arrow::Result<std::shared_ptr<arrow::RecordBatch>> {
    ARROW_ASSIGN_OR_RAISE(auto batch, batches->Next());
    if (batch) ARROW_RETURN_NOT_OK(batch->ValidateFull());
    return batch;
  });
  ArrowStream stream;
  require_ok(arrow::ExportRecordBatchReader(
      value_of(arrow::RecordBatchReader::MakeFromIterator(std::move(checked), batches->schema())), stream.get()));
  return stream;
}

std::string write_tables(std::vector<ArrowStream> tables, ArrowFormat format) {
  arrow::FieldVector fields;
  arrow::ChunkedArrayVector columns;
  for (ArrowStream& stream : tables) {
    const SharedTable part = value_of(value_of(arrow::ImportRecordBatchReader(stream.get()))->ToTable());
    fields.insert(fields.end(), part->schema()->fields().begin(), part->schema()->fields().end());
    columns.insert(columns.end(), part->columns().begin(), part->columns().end());
  }
  const SharedTable table = arrow::Table::Make(arrow::schema(fields), columns);
  const auto output = value_of(arrow::io::BufferOutputStream::Create());
  if (format == ArrowFormat::parquet) {
    require_ok(parquet::arrow::WriteTable(*table, arrow::default_memory_pool(), output,
                                          parquet::DEFAULT_MAX_ROW_GROUP_LENGTH, parquet::default_writer_properties(),
                                          parquet::ArrowWriterProperties::Builder().store_schema()->build()));
  } else {
    require_ok(arrow::ipc::feather::WriteTable(*table, output.get()));
  }
  return value_of(output->Finish())->ToString();
}

}  // namespace

ArrowLibrary linked_arrow_library() { return {read_table, scan_parquet, write_tables}; }

}  // namespace adanet
