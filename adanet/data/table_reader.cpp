#include "adanet/data/table_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "adanet/base/error.h"
#include "adanet/base/text.h"
#include "adanet/data/array_file.h"
#include "adanet/data/header.h"
#include "adanet/data/limits.h"
#include "adanet/data/record_reader.h"
#include "adanet/data/unicode.h"

namespace adanet {
namespace {

/// Gives a planned name to the one column that has it in another case or spacing.
void adopt_planned_names(const ReadingPlan& plan, std::vector<std::string>& names) {
  const std::set<std::string> written(names.begin(), names.end());
  std::multimap<std::string, std::size_t> unclaimed;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!plan.columns.contains(names[i])) unclaimed.emplace(loose_key(names[i]), i);
  }
  for (const auto& [name, reading] : plan.columns) {
    if (written.contains(name) || unclaimed.count(loose_key(name)) != 1) continue;
    names[unclaimed.extract(loose_key(name)).mapped()] = name;
  }
}

void check_images(const std::string& file, const Array& array, const ImageShape& wanted) {
  if (array.row_size() == wanted.size() && array.image().value_or(wanted) == wanted) return;
  throw InputError(fmt::format("{}: the array's shape is ({}), but each row must be an image of {} by {} with {}", file,
                               fmt::join(array.shape, ", "), wanted.height, wanted.width,
                               counted(wanted.channels, "channel")));
}

}  // namespace

TableReader::TableReader(const std::filesystem::path& path, ReadingPlan plan, ReadingPlan* lacking)
    : plan_(std::move(plan)),
      blank_{.sentinels = Sentinels(plan_.format.missing), .date_order = plan_.format.date_order} {
  choose_columns(open(path), lacking);
  if (!records_) return;
  common_decimal_ = common_decimal(records_->decimals());
  for (Source& source : sources_) {
    source.precedent = precedent_for(source.name);
    source.decimal = settle_decimal(source, records_->decimals()[source.position]);
  }
}

TableReader::~TableReader() = default;

// Returns the columns' names.
std::vector<std::string> TableReader::open(const std::filesystem::path& path) {
  ByteSource bytes(path);
  blank_.file = bytes.name();
  if (is_array_file(bytes)) {
    array_ = std::make_shared<Array>(read_array(bytes));
    if (!plan_.image && (!array_->image() || plan_.others == Reading::skip))
      return names_by_position(array_->row_size());
    if (plan_.image) check_images(blank_.file, *array_, *plan_.image);
    std::erase_if(plan_.columns, [&](const auto& column) { return plan_.pixels.contains(column.first); });
    blank_.images = array_;
    blank_.unnamed_columns = array_->row_size();
    return {};
  }
  ExpectedNames expected;
  for (const auto& [name, reading] : plan_.columns) expected.insert(loose_key(name));
  records_ = std::make_unique<RecordReader>(std::move(bytes), plan_.format, expected);
  blank_.has_unnamed_index = records_->has_header() && records_->header().front().empty();
  if (records_->has_header()) return column_names(records_->header(), blank_.file, notices_);
  if (plan_.namings.empty()) {
    notices_.push_back(blank_.file +
                       ": it has no header, so its columns are column_1, column_2 and so on (data.header)");
  }
  return names_by_position(records_->header().size());
}

std::vector<std::string> TableReader::names_by_position(std::size_t width) {
  blank_.unnamed_columns = width;
  std::set<std::size_t> widths;
  for (const std::vector<std::string>& naming : plan_.namings) {
    if (naming.size() == width) return naming;
    widths.insert(naming.size());
  }
  if (!widths.empty()) {
    throw InputError(
        fmt::format("{} has {} and does not name them, so it must have {}{}", blank_.file, counted(width, "column"),
                    fmt::join(widths, " or "),
                    plan_.namings.size() == 1
                        ? ", one for each target; name more targets, or turn one-hot labels into class numbers"
                        : ""));
  }
  return column_names(std::vector<std::string>(width), blank_.file, notices_);
}

void TableReader::choose_columns(std::vector<std::string> names, ReadingPlan* lacking) {
  adopt_planned_names(plan_, names);
  std::map<std::string, Reading> absent = plan_.columns;
  const Reading others = array_ && plan_.others == Reading::either ? Reading::numbers : plan_.others;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto planned = absent.extract(names[i]);
    const Reading reading = planned ? planned.mapped() : others;
    if (reading != Reading::skip) sources_.push_back({names[i], i, reading});
  }
  if (lacking != nullptr) lacking->columns.merge(absent);
  if (lacking != nullptr || absent.empty()) return;
  const std::string& name = absent.begin()->first;
  throw InputError(
      fmt::format("{} has no column {}; {}", blank_.file, in_quotes(name), advice_for_absent(name, std::move(names))));
}

std::string TableReader::advice_for_absent(const std::string& name, std::vector<std::string> names) const {
  constexpr const char* label_flags = "(--train-labels, --test-labels or --labels)";
  if (name == plan_.weight_column) {
    return "the model was trained with row weights of that name, so add it, with 1 in every row if all count alike";
  }
  if (blank_.images) return fmt::format("it is an array, whose labels go in a file of their own {}", label_flags);
  if (array_) {
    return fmt::format("it is an array, with the columns column_1 to column_{}; labels can have a file of their own {}",
                       names.size(), label_flags);
  }
  if (!records_->has_header()) {
    return fmt::format("it seems to have no header, so its columns are column_1 to column_{} (data.header)",
                       names.size());
  }
  const char* const if_one = names.size() == 1 ? "; if it has more than one column, set data.separator" : "";
  // A column that is wanted under its own name is no misspelling of another.
  std::erase_if(names, [&](const std::string& other) { return plan_.columns.contains(other); });
  return (names.empty() ? "add it" : suggest(name, names, "its other columns are")) + if_one;
}

// It rests on nothing that changes from one batch of rows to the next. Semicolons part cells where commas are decimal.
Precedent TableReader::precedent_for(const std::string& name) const {
  const auto trained = plan_.trained_decimals.find(name);
  if (trained == plan_.trained_decimals.end() || plan_.format.decimal != Decimal::infer) return {};
  return {.points = trained->second, .commas = records_->dialect().separator == ';' ? Decimal::comma : trained->second};
}

// The surest sign decides: the spec, the column's own cells, the other columns, the training file, then custom.
Decimal TableReader::settle_decimal(const Source& source, const DecimalEvidence& evidence) {
  if (plan_.format.decimal != Decimal::infer) return plan_.format.decimal;
  const Decimal shown = evidence.verdict() == Decimal::infer ? common_decimal_ : evidence.verdict();
  if (shown != Decimal::infer) return shown;
  const char separator = records_->dialect().separator;
  if (source.precedent.points == Decimal::comma) {
    return separator != ',' || evidence.doubtful_commas ? Decimal::comma : Decimal::infer;
  }
  const bool thousands = evidence.doubtful_commas && (separator == ',' || evidence.hundreds);
  if (evidence.words > 0 || !(thousands || (evidence.doubtful_points && separator == ';'))) return Decimal::infer;
  if (!thousands && evidence.hundreds) {
    throw InputError(
        fmt::format("{}: column {} has numbers like 1.234, whose point could mark thousands or a fraction; "
                    "set data.decimal to point or comma",
                    blank_.file, in_quotes(source.name)));
  }
  notices_.push_back(
      fmt::format("{}: nothing shows the decimal mark of column {}, so it is taken for a point "
                  "(data.decimal)",
                  blank_.file, in_quotes(source.name)));
  return Decimal::point;
}

void TableReader::read_text(std::size_t most_rows, std::span<ColumnCollector> collectors, Table& table) {
  while (table.rows() < most_rows && records_->next()) {
    if (table.rows() == most_rows_in_table) records_->fail(fmt::format("the limit is {} rows", most_rows_in_table));
    for (std::size_t i = 0; i < collectors.size(); ++i) {
      const Source& source = sources_[i];
      const std::string_view cell = records_->cell(source.position);
      if (collectors[i].add(cell)) continue;
      if (source.reading == Reading::numbers) {
        records_->fail(fmt::format("column {} {}", in_quotes(source.name),
                                   collectors[i].number_reader().fault(cell, "correct it or leave it empty")));
      }
      to_reread_.insert(source.name);
    }
    table.lines.push_back(records_->line());
  }
}

void TableReader::read_array_rows(std::size_t most_rows, std::span<ColumnCollector> collectors, Table& table) {
  std::vector<double> values(array_->row_size());
  while (table.rows() < most_rows && rows_read_ < array_->rows()) {
    if (!collectors.empty()) array_->read_row(rows_read_, values);
    for (std::size_t i = 0; i < collectors.size(); ++i) collectors[i].add(values[sources_[i].position]);
    table.lines.push_back(++rows_read_);
  }
}

Column TableReader::finish(Source& source, ColumnCollector& collector) {
  if (const auto mixed = collector.number_reader().mixed_units(); mixed && collector.has_numbers()) {
    mixed_units_[source.name] = fmt::format("{}: column {} {}", blank_.file, in_quotes(source.name), *mixed);
  }
  Column column = collector.release();
  // Cells that were kept as text can all have their say, and not only the first.
  DecimalEvidence evidence;
  for (std::size_t code = 0; code < column.spellings.size() && evidence.words < 100; ++code) {
    evidence.observe(column.spellings[code]);
  }
  if (plan_.format.decimal == Decimal::infer && evidence.verdict() != Decimal::infer)
    column.decimal = evidence.verdict();
  source.decimal = column.decimal;
  return column;
}

Table TableReader::read(std::size_t most_rows) {
  Table table = blank_;
  std::vector<ColumnCollector> collectors;
  collectors.reserve(sources_.size());
  for (const Source& source : sources_) {
    collectors.emplace_back(Column{.name = source.name, .decimal = source.decimal, .precedent = source.precedent},
                            source.reading, blank_.sentinels);
  }
  if (records_) {
    read_text(most_rows, collectors, table);
  } else {
    read_array_rows(most_rows, collectors, table);
  }
  for (std::size_t i = 0; i < collectors.size(); ++i) table.columns.push_back(finish(sources_[i], collectors[i]));
  return table;
}

Notices TableReader::notices() const {
  Notices all = records_ ? records_->notices() : Notices();
  all.insert(all.end(), notices_.begin(), notices_.end());
  for (const auto& [name, notice] : mixed_units_) all.push_back(notice);
  return all;
}

}  // namespace adanet
