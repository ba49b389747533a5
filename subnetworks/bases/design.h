#pragma once

#include <vector>

#include "subnetworks/networks/text_inputs.h"

namespace adanet {

/// A basis on a fold's training rows. Its columns are the dense ones, centred, then one of ones for the bias, and then
/// the TF-IDF of each code of each list of terms, which are kept sparse.
class Design {
 public:
  Design(const BuildContext& context, Value dense, std::span<const TermList> lists);

  std::size_t rows() const { return dense_.rows(); }
  std::size_t columns() const { return columns_; }
  /// With the one for the bias.
  std::size_t dense_columns() const { return dense_.columns() + 1; }
  /// What was taken off the dense columns.
  std::span<const float> means() const { return means_; }

  /// design · weights
  Matrix times(ConstView weights) const;
  /// designᵀ · values
  Matrix transposed_times(ConstView values) const;

  /// Σ hessians(row, logit) · x · xᵀ over the rows' dense parts x. Of many rows a sample stands for all.
  std::vector<double> dense_curvature(ConstView hessians, std::size_t logit) const;
  /// The diagonal of the same for the sparse columns, and zeros for the others. It has a column for each logit.
  Matrix sparse_curvature(ConstView hessians) const;

 private:
  struct Entry {
    std::uint32_t column = 0;
    float value = 0;
  };

  std::span<const Entry> entries_of(std::size_t row) const {
    if (entries_.empty()) return {};
    return std::span(entries_).subspan(row_starts_[row], row_starts_[row + 1] - row_starts_[row]);
  }
  void add_terms(const BuildContext& context, std::span<const TermList> lists);

  /// Without the ones.
  Matrix dense_;
  std::vector<float> means_;
  std::size_t columns_;
  std::vector<Entry> entries_;
  std::vector<std::size_t> row_starts_{0};
};

}  // namespace adanet
