#include "adanet/data/read/decimal_choice.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/base/error.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

/// Where commas are decimal, spreadsheets part cells with these.
bool suits_decimal_commas(char separator) { return separator == ';' || separator == '\t'; }

// It rests on nothing that changes from one batch of rows to the next.
Precedent precedent_of(NumberStyle trained, char separator) {
  const Decimal usual = trained == NumberStyle::comma ? Decimal::comma : Decimal::point;
  return {.points = usual, .commas = separator == ';' && trained != NumberStyle::thousands ? Decimal::comma : usual};
}

}  // namespace

DecimalChoice::DecimalChoice(const DecimalContext& context, std::string column, DecimalEvidence first_cells,
                             std::optional<NumberStyle> trained)
    : context_(context), column_(std::move(column)), evidence_(first_cells), decimal_(context.given) {
  if (decimal_ != Decimal::infer) return;
  if (trained) precedent_ = precedent_of(*trained, context_.separator);
  decimal_ = evidence_.verdict() == Decimal::infer ? context_.common : evidence_.verdict();
  if (decimal_ != Decimal::infer) return;
  if (trained == NumberStyle::comma) {
    if (context_.separator != ',' || evidence_.doubtful_commas) decimal_ = Decimal::comma;
  } else if (trained == NumberStyle::thousands && evidence_.doubtful_commas) {
    decimal_ = Decimal::point;
  } else {
    const bool trusts_points = trained.value_or(NumberStyle::none) != NumberStyle::none && context_.separator != ';';
    if (trusts_points) evidence_.doubtful_points = false;
    decimal_ = by_custom(evidence_);
    is_watching_ =
        !trained && decimal_ == Decimal::infer && suits_decimal_commas(context_.separator) && evidence_.words == 0;
  }
}

void DecimalChoice::watch(std::string_view cell) {
  evidence_.observe(cell);
  evidence_.words =
      0;  // one that is no listed missing value makes the column text, and all its cells are then read anew
  is_watching_ = evidence_.verdict() == Decimal::infer;
}

Decimal DecimalChoice::by_custom(const DecimalEvidence& evidence) {
  if (evidence.words > evidence.amounts) return Decimal::infer;
  const bool thousands = evidence.doubtful_commas && (context_.separator == ',' || evidence.hundreds);
  if (!thousands && evidence.doubtful_points && evidence.hundreds && suits_decimal_commas(context_.separator)) {
    // A column with text may never be read as numbers, so the error waits until it is.
    doubts_points_ = evidence.words + evidence.with_units > 0;
    if (doubts_points_) return Decimal::infer;
    throw InputError(
        fmt::format("{}: column {} has numbers like 1.234, whose point could be a thousands or a decimal separator; "
                    "set data.decimal to point or comma",
                    context_.file, in_quotes(column_)));
  }
  is_assumed_ = thousands || (evidence.doubtful_points && suits_decimal_commas(context_.separator));
  return is_assumed_ ? Decimal::point : Decimal::infer;
}

void DecimalChoice::finish(Column& column, const Sentinels& sentinels) {
  if (context_.given != Decimal::infer) return;
  DecimalEvidence all = column.is_spelt() ? DecimalEvidence() : evidence_;
  for (std::size_t code = 0; code < column.spellings.size() && all.words < 100; ++code) {
    if (!sentinels.has_text(column.spellings[code])) all.observe(column.spellings[code]);
  }
  if (column.is_spelt() && all.verdict() != Decimal::infer) {
    column.writing.decimal = all.verdict();
  } else if (decimal_ == Decimal::infer && all.verdict() == Decimal::infer && precedent_.points == Decimal::infer) {
    if (by_custom(all) == Decimal::point) column.writing.decimal = Decimal::point;
    if (doubts_points_ && column.is_spelt()) {
      column.writing.decimal = Decimal::point;
      column.writing.precedent.points = Decimal::comma;
    }
  }
  decimal_ = column.writing.decimal;
  column.writing.is_decimal_assumed = is_assumed_;
}

std::optional<std::string> DecimalChoice::notice() const {
  if (!is_assumed_) return std::nullopt;
  return fmt::format("{}: nothing shows the decimal separator of column {}, so it is taken for a point (data.decimal)",
                     context_.file, in_quotes(column_));
}

}  // namespace adanet
