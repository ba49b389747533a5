#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace adanet {

/// Takes a table a row at a time. The first row is the headings.
class TableWriter {
 public:
  /// What a column's cells are, for formats that store that. Integers and truth values are given as text.
  enum class Kind : std::uint8_t { text, integer, truth, float32, float64 };

  virtual ~TableWriter() = default;

  virtual void heading(std::string_view name, Kind kind) = 0;
  virtual void text(std::string_view cell) = 0;
  virtual void number(float cell) = 0;
  virtual void number(double cell) = 0;
  virtual void end_row() = 0;

  /// Writes some whole rows to the table that it is given.
  using Rows = std::function<void(TableWriter&)>;
  /// Does as much of that as any thread can do at any time. The result does the rest, when the rows' turn has come.
  virtual std::function<void()> prepare(Rows rows) {
    return [this, rows = std::move(rows)] { rows(*this); };
  }

  /// False once rows are being lost, as when a pipe has closed.
  virtual bool is_good() const { return true; }
};

/// The kind that holds all these names and loses nothing: 7 is an integer, but 007 is text.
TableWriter::Kind kind_of_names(std::span<const std::string> names);

}  // namespace adanet
