#pragma once

#include "adanet/data/csv/decimal_evidence.h"
#include "adanet/data/table/table.h"

namespace adanet {

/// What a whole file says about its decimal separators.
struct DecimalContext {
  std::string file;
  char separator = ',';
  /// By `data.decimal`.
  Decimal given = Decimal::infer;
  /// What the columns' first cells agree on.
  Decimal common = Decimal::infer;
};

/// Settles one column's decimal separator. The surest sign decides: the spec, the column's own cells, the other
/// columns, the training file, then custom. A separator that stays in doubt is an InputError.
class DecimalChoice {
 public:
  /// For an array, which has no separators.
  DecimalChoice() = default;
  DecimalChoice(const DecimalContext& context, std::string column, DecimalEvidence first_cells,
                std::optional<NumberStyle> trained);

  /// `infer` if nothing has settled it so far.
  Decimal settled() const { return decimal_; }
  const Precedent& precedent() const { return precedent_; }

  /// For every cell: the first doubtful one may come late.
  void observe(std::string_view cell) {
    if (is_watching_ && (cell.find('.') != std::string_view::npos || (cell.size() == 3 && !evidence_.hundreds)))
      watch(cell);
  }
  /// Whether it need not observe the plain numbers with this separator, or with `infer` those that have none.
  bool ignores_plain(Decimal plain) const { return !is_watching_ || (plain == Decimal::infer && evidence_.hundreds); }

  /// Lets all the rows that were read have their say, and gives the column its separator.
  void finish(Column& column, const Sentinels& sentinels);
  /// For a separator that was only assumed.
  std::optional<std::string> notice() const;

 private:
  void watch(std::string_view cell);
  Decimal by_custom(const DecimalEvidence& evidence);

  DecimalContext context_;
  std::string column_;
  DecimalEvidence evidence_;
  Precedent precedent_;
  Decimal decimal_ = Decimal::infer;
  bool is_watching_ = false;
  bool is_assumed_ = false;
  bool doubts_points_ = false;
};

}  // namespace adanet
