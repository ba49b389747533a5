#pragma once

#include "adanet/data/dataset.h"
#include "adanet/data/encode/cell_encoder.h"
#include "adanet/data/splits.h"
#include "adanet/data/table/table_source.h"

namespace adanet {

/// The lists of columns that a table without names may have. The last lacks the targets. None if training had names.
std::vector<std::vector<std::string>> namings_of(const Schema& schema);

/// Turns the tables of one source into what a model reads. Columns match by name, in any order. The schema must outlive
/// it.
class Encoder {
 public:
  explicit Encoder(const Schema& schema);

  ReadingPlan features_plan(FileFormat format = {}) const;
  /// The same with the targets, and the weights if there are any.
  ReadingPlan labelled_plan(FileFormat format = {}) const;

  Matrix features(const Table& table);
  /// Every row must have its labels.
  Dataset labelled(const Table& table);

  /// The same, for a table whose packed numbers are let go as they are encoded, so that it is never held twice. The
  /// features may be given a place, with a row for each of the table's.
  Dataset use_up(Table& table, Matrix features = {});

  /// The unseen categories, new missing values and doubtful dates in everything encoded so far.
  Notices warnings() const;

 private:
  /// A column's features: for each row, or else for each distinct cell, with every row's position among those.
  struct Encoded {
    Matrix values;
    std::span<const std::uint32_t> codes;

    std::span<const float> row(std::size_t index) const { return values.row(codes.empty() ? index : codes[index]); }
  };

  struct ColumnState {
    CellEncoder cells;
    std::size_t unseen = 0;
    std::size_t missing = 0;
    /// Once a part of the file has been read in one order, the rest must be.
    DateStyle dates;
    std::optional<std::string> century_warning;
    std::optional<std::string> zone_warning;

    Encoded encode(const Table& table, const Column& column);
    std::vector<double> read_numbers(const Table& table, const Column& column);
    void count(CellEncoder::Found found, std::size_t rows);
  };

  struct Placement {
    ColumnState& state;
    const Column& column;
    std::size_t first_feature = 0;
  };

  /// Calls `on_encoded` now and then, with a number of rows that no deferred column will be asked for again.
  void encode(const Table& table, View features, const std::function<void(std::size_t)>& on_encoded);
  static void encode_held(const Table& table, std::span<const Placement> columns, View features);
  static void encode_numbers(const Placement& placement, std::span<const double> numbers, View block);
  static void encode_deferred(const Table& table, std::span<const Placement> columns, RowRange rows, View features);

  const Schema& schema_;
  std::vector<ColumnState> columns_;
};

/// The usable rows of a labelled source, with the columns in `plan`.
Table read_labelled_table(const TableSource& source, const ReadingPlan& plan, const Schema& schema, Notices& notices);

/// A labelled source as a model of this schema sees it.
Dataset read_dataset(const TableSource& source, const Schema& schema, Notices& notices, const FileFormat& format = {});

}  // namespace adanet
