"""Parquet and Feather for the library, which calls these."""

from collections.abc import Iterator

import pyarrow as pa
from pyarrow import feather, parquet

from adanet._native import ArrowFormat, ArrowProducer


def copy_to_arrow(contents: memoryview) -> pa.Buffer:
    """Arrow's threads may be the last to let a file's bytes go, which aborts an exiting process if Python owns them."""
    copy = pa.allocate_buffer(len(contents))
    pa.FixedSizeBufferWriter(copy).write(contents)
    return copy


def read(contents: pa.Buffer, file_format: ArrowFormat, columns: list[str]) -> pa.Table:
    source = pa.BufferReader(contents)
    if file_format == ArrowFormat.parquet:
        table = parquet.ParquetFile(source).read(columns or None)
    else:
        table = feather.read_table(source, columns or None)
    table.validate(full=True)  # A damaged Feather file can point anywhere.
    return table.select(columns) if columns else table


def scan(path: bytes, batch_cells: int) -> pa.RecordBatchReader:
    file = parquet.ParquetFile(pa.OSFile(path), buffer_size=1 << 14, pre_buffer=False)

    def checked_batches() -> Iterator[pa.RecordBatch]:
        for batch in file.iter_batches(1 + batch_cells // max(file.metadata.num_columns, 1)):
            batch.validate(full=True)
            yield batch

    return pa.RecordBatchReader.from_batches(file.schema_arrow, checked_batches())


def write(producers: list[ArrowProducer], file_format: ArrowFormat) -> bytes:
    parts = [pa.table(producer) for producer in producers]
    table = pa.Table.from_arrays(
        [column for part in parts for column in part.columns],
        schema=pa.schema([field for part in parts for field in part.schema]),
    )
    sink = pa.BufferOutputStream()
    (parquet.write_table if file_format == ArrowFormat.parquet else feather.write_feather)(table, sink)
    return bytes(sink.getvalue())
