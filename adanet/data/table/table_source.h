#pragma once

#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <set>

#include "adanet/base/clock.h"
#include "adanet/base/error.h"
#include "adanet/data/line_sample.h"
#include "adanet/data/table/table.h"

namespace adanet {

/// How a column's cells are wanted.
enum class Reading : std::uint8_t {
  skip,
  /// Spelt, whatever they are.
  text,
  /// Text is an error.
  numbers,
  /// As timestamps or times of day if the source has those, or very many plain dates, and otherwise spelt.
  dates,
  /// In the source's own type. A text file's are spelt, unless they are all numbers on one scale, none is a code, and
  /// they are too many to be classes.
  either,
};

/// More distinct numbers than a target can have and still be taken for classes.
inline constexpr std::size_t most_spelt_numbers = 32;

/// How far the reading of a table has got.
struct ReadingProgress {
  std::size_t rows = 0;
  /// About what those take.
  std::size_t bytes = 0;
  /// Their share of the source, or 0 if that is not known.
  double share = 0;
};

/// What to read from a source. Every column that it names must be there, though its case and spacing may differ.
struct ReadingPlan {
  std::map<std::string, Reading> columns;
  Reading others = Reading::skip;
  FileFormat format;
  /// Those of `columns` that hold labels.
  std::vector<std::string> targets;
  /// For a trained model: how each of its numeric columns was written.
  std::map<std::string, Notation> notations;
  /// The column of row weights, if that is among `columns`.
  std::string weight_column;
  /// Other columns that are more than features, and so are needed after encoding.
  std::set<std::string> held_columns;
  /// If there are any, a file that does not name its columns takes the one of these lists that has its width.
  std::vector<std::vector<std::string>> namings;
  /// An array is then read as images of this shape, and stands for the columns in `pixels`. An array of three or four
  /// dimensions is read as images anyway, unless other columns are skipped.
  std::optional<ImageShape> image;
  std::set<std::string> pixels;
  /// Whether a row of empty cells before the last row is a row of missing values, however wide the table is.
  bool keeps_empty_rows = false;
  /// An earlier read's `Table::skipped_lines`. Exactly these are then passed over, and no others are looked for.
  std::optional<std::set<std::size_t>> skipped_lines;
  /// For a table that is read whole.
  LineSample sample;
  /// Reading throws once it has passed.
  Deadline deadline;
  /// Called now and then while a large table is read, which it may end by throwing. May be unset.
  std::function<void(const ReadingProgress&)> watch;

  /// Whether a column of numbers may be deferred, as only a feature can.
  bool may_defer(const std::string& name) const;
  /// Whether a column of text may be given as timestamps.
  bool may_be_timestamps(const std::string& name) const;
  Reading reading_of(const std::string& name) const;

  /// Gives a planned name to the one of a source's `names` that has it in another case or spacing.
  void adopt_planned_names(std::vector<std::string>& names) const;
  /// What to tell of a planned column that a source with these `names` lacks.
  std::string advice_for_absent(const std::string& name, std::vector<std::string> names) const;
};

/// A table that was to be read whole is empty.
class NoRows : public InputError {
 public:
  using InputError::InputError;
};

/// One pass over a source's rows.
class Batches {
 public:
  static constexpr std::size_t all_rows = std::numeric_limits<std::size_t>::max();

  virtual ~Batches() = default;

  /// The next rows. There are none at the end.
  virtual Table next(std::size_t most_rows) = 0;

  /// Rows that have been taken from the source, and may have yet to be parsed.
  struct Taken {
    bool is_last = false;
    /// To be called once for each batch, in order. Another thread may meanwhile take later ones.
    std::function<Table()> parse;
  };
  /// `next` in two steps, so that they can overlap.
  virtual Taken take(std::size_t most_rows);

  /// What was skipped or assumed so far.
  virtual Notices notices() const { return {}; }
};

/// Where a table comes from: a file, or memory. Faults are InputErrors.
class TableSource {
 public:
  virtual ~TableSource() = default;

  /// What messages call it.
  virtual std::string name() const = 0;
  /// The source must outlive the batches.
  virtual std::unique_ptr<Batches> open(const ReadingPlan& plan) const = 0;
  /// All the rows at once, of which there must be some. Only this can leave out rows that take the whole table to know,
  /// such as totals.
  virtual Table read(const ReadingPlan& plan, Notices& notices) const;
};

/// The rows of a table that has been read whole, with what was told of that.
std::unique_ptr<Batches> batches_of(Table table, Notices notices);

}  // namespace adanet
