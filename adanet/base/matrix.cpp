#include "adanet/base/matrix.h"

#include <algorithm>
#include <stdexcept>

namespace adanet {

Matrix::Matrix(std::initializer_list<std::initializer_list<float>> rows) {
  for (const auto& values : rows) append({values.begin(), 1, values.size()});
}

Matrix::Matrix(ConstView view) { append(view); }

void Matrix::append(ConstView more) {
  if (rows_ > 0 && more.columns != columns_) throw std::invalid_argument("a matrix's rows must be equally long");
  values_.insert(values_.end(), more.data, more.data + more.size());
  rows_ += more.rows;
  columns_ = more.columns;
}

void gather_rows(ConstView source, std::span<const Row> rows, View destination) {
  if (source.columns == 1) {
    for (std::size_t i = 0; i < rows.size(); ++i) destination.data[i] = source.data[rows[i]];
    return;
  }
  // Shuffled rows of a large table miss the cache, and the hardware cannot guess which comes next.
  constexpr std::size_t look_ahead = 8;
  constexpr std::size_t cache_line = 16;
  constexpr std::size_t announced_floats = 6 * cache_line;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (i + look_ahead < rows.size()) {
      const std::span<const float> later = source.row(rows[i + look_ahead]);
      for (std::size_t at = 0; at < std::min(later.size(), announced_floats); at += cache_line)
        __builtin_prefetch(&later[at]);
    }
    std::ranges::copy(source.row(rows[i]), destination.row(i).begin());
  }
}

Matrix gather_rows(ConstView source, std::span<const Row> rows) {
  Matrix gathered(rows.size(), source.columns);
  gather_rows(source, rows, gathered);
  return gathered;
}

Matrix repeat_row(std::span<const float> row, std::size_t count) {
  Matrix repeated(count, row.size());
  for (std::size_t i = 0; i < count; ++i) std::ranges::copy(row, repeated.row(i).begin());
  return repeated;
}

}  // namespace adanet
