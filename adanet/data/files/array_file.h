#pragma once

#include "adanet/data/files/byte_source.h"
#include "adanet/data/table/array.h"

namespace adanet {

/// Whether the first bytes are those of a NumPy .npy file or an IDX file.
bool is_array_file(ByteSource& source);

/// What the start of such a file says.
struct ArrayHeader {
  /// With no bytes.
  Array array;
  bool big_endian = false;
  bool first_dimension_fastest = false;
};

/// Reads an array of one to four dimensions, whole or in parts. Images that have their channels first get them last.
///
/// It keeps no rows, unless the array is in Fortran order and comes gzipped or down a pipe: then even the first row
/// ends with the last bytes.
class ArrayReader {
 public:
  explicit ArrayReader(ByteSource source);

  /// The next rows. There are none at the end, but they still have their type and shape.
  Array read(std::size_t most_rows);
  /// The rows of the whole file.
  std::size_t rows() const { return header_.array.rows(); }

 private:
  std::size_t bytes_of(std::size_t count) const;
  void check_length(std::size_t bytes) const;
  std::string read_in_order(std::size_t count);
  std::string read_across(std::size_t count);

  ByteSource source_;
  ArrayHeader header_;
  std::size_t rows_given_ = 0;
  std::size_t bytes_read_ = 0;
  std::string held_;
};

}  // namespace adanet
