#include "adanet/base/matrix.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace adanet {
namespace {

constexpr std::align_val_t line_alignment{64};

}  // namespace

void* allocate_aligned(std::size_t bytes) {
  constexpr std::size_t large_page = std::size_t{2} << 20U;
  void* const block = ::operator new(bytes, line_alignment);
  // A kernel that refuses loses only the time.
  if (void* pages = block; bytes >= 2 * large_page && std::align(large_page, large_page, pages, bytes) != nullptr)
    madvise(pages, bytes / large_page * large_page, MADV_HUGEPAGE);
  return block;
}

void free_aligned(void* block) { ::operator delete(block, line_alignment); }

Matrix::Matrix(std::initializer_list<std::initializer_list<float>> rows) {
  for (const auto& values : rows) append({values.begin(), 1, values.size()});
}

Matrix::Matrix(ConstView view) { append(view); }

Matrix& Matrix::operator=(const Matrix& other) {
  if (this == &other) return *this;
  own_.assign(other.flat().begin(), other.flat().end());
  view_ = {own_.data(), other.rows(), other.columns()};
  owner_.reset();
  return *this;
}

Matrix& Matrix::operator=(Matrix&& other) noexcept {
  Matrix(std::move(other)).swap(*this);
  return *this;
}

void Matrix::swap(Matrix& other) noexcept {
  std::swap(own_, other.own_);
  std::swap(owner_, other.owner_);
  std::swap(view_, other.view_);
}

Matrix Matrix::unset(std::size_t rows, std::size_t columns, Pages pages) {
  const std::size_t bytes = rows * columns * sizeof(float);
  std::shared_ptr<void> block(pages == Pages::large ? allocate_aligned(bytes) : ::operator new(bytes, line_alignment),
                              free_aligned);
  const View values{static_cast<float*>(block.get()), rows, columns};
  return {values, std::move(block)};
}

void Matrix::append(ConstView more) {
  if (rows() > 0 && more.columns != columns()) throw std::invalid_argument("a matrix's rows must be equally long");
  if (view_.data != own_.data()) {
    own_.reserve(view_.size() + more.size());
    own_.assign(view_.data, view_.data + view_.size());
  }
  own_.insert(own_.end(), more.data, more.data + more.size());
  view_ = {own_.data(), rows() + more.rows, more.columns};
  owner_.reset();
}

bool Matrix::operator==(const Matrix& other) const {
  return rows() == other.rows() && columns() == other.columns() && std::ranges::equal(flat(), other.flat());
}

std::vector<Row> row_range(std::size_t first, std::size_t end) {
  std::vector<Row> rows(end - first);
  std::iota(rows.begin(), rows.end(), static_cast<Row>(first));
  return rows;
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
