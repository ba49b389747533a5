#include "adanet/data/read/table_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "adanet/base/error.h"
#include "adanet/data/columns/timestamps.h"
#include "adanet/data/csv/header.h"
#include "adanet/data/csv/record_reader.h"
#include "adanet/data/files/array_file.h"
#include "adanet/text/text.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

void check_images(const std::string& file, Array array, std::size_t rows, const ImageShape& wanted) {
  if (array.row_size() == wanted.size() && array.image().value_or(wanted) == wanted) return;
  array.shape.front() = rows;
  throw InputError(fmt::format("{}: the array's shape is ({}), but each row must be an image of {} by {} with {}", file,
                               fmt::join(array.shape, ", "), wanted.height, wanted.width,
                               counted(wanted.channels, "channel")));
}

}  // namespace

TableReader::TableReader(ByteSource bytes, ReadingPlan plan, ReadingPlan* lacking)
    : plan_(std::move(plan)),
      blank_{.sentinels = Sentinels(plan_.format.missing), .date_order = plan_.format.date_order} {
  choose_columns(open(std::move(bytes)), lacking);
  if (!records_) return;
  const DecimalContext context{blank_.file, records_->dialect().separator, plan_.format.decimal,
                               common_decimal(records_->decimals())};
  for (SourceColumn& source : sources_) {
    if (const auto trained = plan_.notations.find(source.name); trained != plan_.notations.end()) {
      source.notation = trained->second;
    }
    source.decimal = DecimalChoice(context, source.name, records_->decimals()[source.position],
                                   source.notation ? std::optional(source.notation->style) : std::nullopt);
  }
}

TableReader::~TableReader() = default;

// Returns the columns' names.
std::vector<std::string> TableReader::open(ByteSource bytes) {
  blank_.file = bytes.name();
  if (is_array_file(bytes)) return open_array(std::move(bytes));
  ExpectedNames expected;
  for (const auto& [name, reading] : plan_.columns) expected.insert(loose_key(name));
  records_ = std::make_unique<RecordReader>(std::move(bytes), plan_.format, expected,
                                            RowChoice{plan_.keeps_empty_rows, plan_.skipped_lines, plan_.sample});
  blank_.has_unnamed_index = records_->has_header() && records_->header().front().empty();
  if (records_->has_header()) return column_names(records_->header(), blank_.file, notices_);
  if (plan_.namings.empty()) {
    notices_.push_back(blank_.file +
                       ": it has no header, so its columns are column_1, column_2 and so on (data.header)");
  }
  return names_by_position(records_->filled_width(), records_->header().size());
}

std::vector<std::string> TableReader::open_array(ByteSource bytes) {
  array_ = std::make_unique<ArrayReader>(std::move(bytes));
  const Array form = array_->read(0);
  if (form.kind == Array::Kind::real && form.value_bytes == sizeof(float)) blank_.sentinels.add_float32_forms();
  if (!plan_.image && (!form.image() || plan_.others == Reading::skip))
    return names_by_position(form.row_size(), form.row_size());
  if (plan_.image) check_images(blank_.file, form, array_->rows(), *plan_.image);
  std::erase_if(plan_.columns, [&](const auto& column) { return plan_.pixels.contains(column.first); });
  blank_.images = std::make_shared<Array>(form);
  blank_.unnamed_columns = form.row_size();
  return {};
}

// Empty cells after the `filled` columns may be missing, or come from separators at the ends of lines.
std::vector<std::string> TableReader::names_by_position(std::size_t filled, std::size_t width) {
  blank_.unnamed_columns = width;
  std::set<std::size_t> widths;
  const std::vector<std::string>* chosen = nullptr;
  for (const std::vector<std::string>& naming : plan_.namings) {
    widths.insert(naming.size());
    if (naming.size() < filled || naming.size() > width) continue;
    if (chosen == nullptr) chosen = &naming;
    if (std::ranges::equal(std::span(naming).first(filled), std::span(*chosen).first(filled))) continue;
    throw InputError(
        fmt::format("{} has no header and its last column is empty, so it may or may not hold the target; "
                    "add a header with the training file's names, such as {}",
                    blank_.file, naming.back()));
  }
  if (chosen != nullptr && records_ && plan_.namings.size() > 1 && chosen == &plan_.namings.front()) {
    const auto is_unused = [&](const std::string& name) {
      return !plan_.columns.contains(name) && std::ranges::count(plan_.namings[1], name) == 0;
    };
    if (const auto target = std::ranges::find_if(*chosen, is_unused); target != chosen->end()) {
      notices_.push_back(fmt::format(
          "{}: it has no header, and as many columns as the training file, so {} is taken for the target and ignored",
          blank_.file, *target));
    }
  }
  if (chosen != nullptr) return *chosen;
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
  plan_.adopt_planned_names(names);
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
  return plan_.advice_for_absent(name, std::move(names)) + if_one;
}

void TableReader::parse_array(const std::shared_ptr<const Array>& rows, std::span<ColumnCollector> collectors,
                              Table& table) const {
  std::vector<double> values(rows->row_size());
  const std::size_t rows_between_checks = 1 + 50'000 / values.size();
  for (std::size_t row = rows->first_row; table.rows() < rows->rows(); ++row) {
    if (row % rows_between_checks == 0) plan_.deadline.throw_if_passed();
    if (!collectors.empty()) rows->read_row(row, values);
    for (std::size_t i = 0; i < collectors.size(); ++i) collectors[i].add(values[sources_[i].position]);
    table.lines.push_back(row + 1);
  }
  if (table.images) table.images = rows;
}

Column TableReader::finish(SourceColumn& source, ColumnCollector& collector) {
  plan_.deadline.throw_if_passed();
  if (const auto caution = collector.number_reader().caution(); caution && collector.has_numbers()) {
    cautions_[source.name] = fmt::format("{}: column {} {}", blank_.file, in_quotes(source.name), *caution);
  }
  Column column = collector.release(plan_.may_defer(source.name));
  // A column that is to be read again has not shown all its cells.
  if (source.must_be_reread) {
    to_reread_.insert(source.name);
  } else if (records_) {
    source.decimal.finish(column, blank_.sentinels);
    if (column.spellings.size() > many_spellings && plan_.may_be_timestamps(column.name))
      make_timestamps(column, blank_);
  }
  return column;
}

// Separators at the ends of lines make columns that a later file need not have.
std::size_t TableReader::count_unnamed(const Table& table) const {
  std::size_t count = blank_.unnamed_columns;
  for (std::size_t i = sources_.size(); records_ && i > 0 && sources_[i - 1].position + 1 == count; --i) {
    if (table.columns[i - 1].spellings != std::vector<std::string>{""}) break;
    --count;
  }
  return count;
}

Table TableReader::make_table(const Filler& fill) {
  Table table = blank_;
  std::vector<ColumnCollector> collectors;
  collectors.reserve(sources_.size());
  for (const SourceColumn& source : sources_) {
    collectors.emplace_back(
        Column{.name = source.name, .writing = {source.decimal.settled(), source.decimal.precedent(), source.notation}},
        source.reading, blank_.sentinels);
  }
  fill(collectors, table);
  for (std::size_t i = 0; i < collectors.size(); ++i) table.columns.push_back(finish(sources_[i], collectors[i]));
  table.unnamed_columns = count_unnamed(table);
  return table;
}

Table TableReader::read(std::size_t most_rows) {
  if (array_) return take(most_rows).parse();
  return make_table([&](std::span<ColumnCollector> collectors, Table& table) {
    TextRows(sources_, collectors, table).read(*records_, most_rows, plan_);
  });
}

Batches::Taken TableReader::take(std::size_t most_rows) {
  const auto taken = [&](std::size_t rows, Filler fill) {
    return Batches::Taken{rows < most_rows, std::bind_front(&TableReader::make_table, this, std::move(fill))};
  };
  if (array_) {
    const auto rows = std::make_shared<const Array>(array_->read(most_rows));
    return taken(rows->rows(), std::bind_front(&TableReader::parse_array, this, rows));
  }
  RawRows rows = split_rows(*records_, sources_, most_rows);
  const std::size_t count = rows.lines.size();
  return taken(count, [this, rows = std::move(rows)](std::span<ColumnCollector> collectors, Table& table) {
    TextRows(sources_, collectors, table).parse(rows);
  });
}

Notices TableReader::notices() const {
  Notices all = records_ ? records_->notices() : Notices();
  all.insert(all.end(), notices_.begin(), notices_.end());
  for (const SourceColumn& source : sources_) {
    if (auto notice = source.decimal.notice()) all.push_back(std::move(*notice));
  }
  for (const auto& [name, notice] : cautions_) all.push_back(notice);
  return all;
}

}  // namespace adanet
