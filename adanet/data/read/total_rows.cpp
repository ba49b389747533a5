#include "adanet/data/read/total_rows.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "adanet/data/columns/spread.h"
#include "adanet/data/read/row_tally.h"

namespace adanet {
namespace {

/// How many rows at each end may be totals though they have no label.
constexpr std::size_t end_rows = 3;
/// Groups, groups of groups, and so on.
constexpr std::size_t nested_levels = 3;

/// A row that may be one of totals.
struct Suspect {
  std::size_t row = 0;
  const TotalLabel* label = nullptr;
  bool is_total = false;

  bool is(TotalLabel::Kind kind) const { return label != nullptr && label->kind == kind; }
  bool is_named() const { return label != nullptr && label->kind != TotalLabel::Kind::blank; }
};

/// Each row of a company called Total has a small chance to be a sum, so a word must prove itself in most of its rows.
struct WordRecord {
  std::size_t hits = 0;
  std::size_t misses = 0;
  bool closes_table = false;

  bool is_trusted() const { return hits > misses && (hits > 1 || closes_table); }
  bool is_hopeless() const { return misses > hits + 20; }
};

/// A sum of so few rows proves nothing. It counts only if other rows with its label have larger ones.
bool is_slight(const Suspect& suspect, const Agreement& agreement) {
  return agreement.rows < (suspect.is_named() ? 2U : 3U);
}

/// The rows that a total at the present place could be for.
class OpenGroups {
 public:
  explicit OpenGroups(const NumericColumns& numbers) : empty_(numbers), groups_(nested_levels + 2, empty_) {}

  void add(const RowTally& rows) {
    for (RowTally& group : std::span(groups_).first(nested_levels + 1)) group.add(rows);
    groups_.back() = empty_;
  }
  /// Narrowest first, then the whole table, and then a group that has just had its total.
  const std::vector<RowTally>& all() const { return groups_; }
  void close(std::size_t level) {
    groups_.back() = groups_[level];
    if (level <= nested_levels) std::fill_n(groups_.begin(), std::min(level + 1, nested_levels), empty_);
  }

 private:
  RowTally empty_;
  std::vector<RowTally> groups_;
};

/// Goes through a table in one direction, and finds the totals of the rows that it has passed.
class TotalSweep {
 public:
  TotalSweep(const NumericColumns& numbers, std::size_t rows, bool is_upward, const Deadline& deadline)
      : numbers_(numbers), rows_(rows), is_upward_(is_upward), deadline_(deadline) {}

  /// The suspects are in the order in which it meets them.
  void run(std::vector<Suspect>& suspects) {
    closing_ = rows_;
    for (auto last = suspects.rbegin(); last != suspects.rend() && last->label && step(*last) + 1 == closing_; ++last) {
      --closing_;
    }
    // A trial, in which every label is believed, shows which deserve it.
    std::vector<Suspect> tried = suspects;
    if (!sweep(tried)) return;
    is_trial_ = false;
    sweep(suspects);
  }

 private:
  std::size_t step(const Suspect& suspect) const { return is_upward_ ? rows_ - 1 - suspect.row : suspect.row; }
  bool is_near_end(const Suspect& suspect) const { return step(suspect) + end_rows >= rows_; }

  RowTally tally(std::size_t from, std::size_t to) const {
    constexpr std::size_t rows_at_once = 1U << 16U;
    RowTally rows(numbers_);
    for (; from < to; from += rows_at_once) {
      deadline_.throw_if_passed();
      const std::size_t end = std::min(to, from + rows_at_once);
      rows.add_rows(is_upward_ ? rows_ - end : from, is_upward_ ? rows_ - from : end);
    }
    return rows;
  }

  bool convinces(const Suspect& suspect, const Agreement& agreement) {
    if (suspect.label && agreement.is_mostly_so()) {
      const WordRecord& record = words_[suspect.label->word];
      const bool is_wholly_so = agreement.agreeing == agreement.compared;
      if (is_slight(suspect, agreement)) return is_wholly_so && (is_trial_ || (record.is_trusted() && record.hits > 1));
      if ((is_trial_ || record.is_trusted()) && (suspect.is_named() || is_wholly_so || agreement.has_large_sum))
        return true;
    }
    if (suspect.is_named() && agreement.has_large_sum) return true;
    // Rows may have been filtered out since it was summed, or it may stand among subtotals that have no label.
    if (suspect.is(TotalLabel::Kind::total) && step(suspect) >= closing_ && agreement.dwarfs_rows) return true;
    return is_near_end(suspect) && (agreement.has_telling_sum ||
                                    (agreement.has_large_sum && agreement.is_mostly_so() && agreement.agreeing > 1));
  }

  bool sums_a_group(const Suspect& suspect, OpenGroups& groups) {
    WordRecord untold;
    WordRecord& record = is_trial_ && suspect.label ? words_[suspect.label->word] : untold;
    for (std::size_t level = 0; level < groups.all().size(); ++level) {
      const Agreement agreement = groups.all()[level].compare(suspect.row, suspect.is(TotalLabel::Kind::statistic));
      if (!convinces(suspect, agreement)) continue;
      groups.close(level);
      if (is_slight(suspect, agreement)) return true;
      ++record.hits;
      record.closes_table =
          step(suspect) >= closing_ && (suspect.is_named() || agreement.has_large_sum || agreement.agreeing > 1);
      return true;
    }
    ++record.misses;
    return false;
  }

  bool is_worth_testing(const Suspect& suspect) {
    if (is_near_end(suspect)) return true;
    if (suspect.label == nullptr) return false;
    const WordRecord& record = words_[suspect.label->word];
    return !record.is_hopeless() && (is_trial_ || suspect.is_named() || record.is_trusted());
  }

  /// Returns whether it found any.
  bool sweep(std::vector<Suspect>& suspects) {
    OpenGroups groups(numbers_);
    std::size_t next = 0;
    bool has_found = false;
    for (Suspect& suspect : suspects) {
      if (!suspect.is_total && !is_worth_testing(suspect)) continue;
      const std::size_t here = step(suspect);
      // No arithmetic is needed for a median or a count under the closing totals.
      const bool is_under_totals =
          has_found && next == here && here > closing_ && suspect.is_named() && !suspect.is(TotalLabel::Kind::total);
      if (next < here) groups.add(tally(next, here));
      next = here;
      if (!suspect.is_total && (sums_a_group(suspect, groups) || is_under_totals)) has_found = suspect.is_total = true;
      if (suspect.is_total) {
        ++next;
      } else if (here == 0 && suspect.is(TotalLabel::Kind::total)) {  // perhaps for all that follows
        groups.add(tally(0, ++next));
        groups.close(nested_levels);
      }
    }
    return has_found;
  }

  const NumericColumns& numbers_;
  std::size_t rows_;
  bool is_upward_;
  const Deadline& deadline_;
  /// The step from which every row has a label.
  std::size_t closing_ = 0;
  bool is_trial_ = true;
  std::map<std::string_view, WordRecord> words_;
};

std::vector<Suspect> suspects_in(const Table& table, std::span<const TotalLabel> labels) {
  std::vector<Suspect> suspects;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (!labels.empty() && labels.front().line == table.lines[row]) {
      const TotalLabel& label = labels.front();
      // No company is called Total in a column of years.
      suspects.push_back({row, &label, label.kind == TotalLabel::Kind::total && label.is_among_values});
      labels = labels.subspan(1);
    } else if (row < end_rows || row + end_rows >= table.rows()) {
      suspects.push_back({row});
    }
  }
  return suspects;
}

/// The sizes of a column's numbers in some rows from all over the table but its ends.
std::vector<double> usual_sizes(const NumericColumns& numbers, std::size_t rows, std::size_t column) {
  constexpr std::size_t most = 256;
  std::vector<double> sizes;
  for (std::size_t row = end_rows; row + end_rows < rows; row += 1 + rows / most) {
    if (const double value = numbers.at(row, column); !std::isnan(value)) sizes.push_back(std::abs(value));
  }
  return sizes;
}

/// A total with no label must have a sum of about three times any other number. Most tables are so cleared at a glance.
bool has_a_towering_number(const NumericColumns& numbers, std::size_t rows, std::span<const Suspect> suspects) {
  for (std::size_t column = 0; column < numbers.size(); ++column) {
    const std::vector<double> sizes = usual_sizes(numbers, rows, column);
    const double usual = sizes.empty() ? 0 : std::ranges::max(sizes);
    const auto towers = [&](const Suspect& suspect) { return std::abs(numbers.at(suspect.row, column)) > 2 * usual; };
    if (std::ranges::any_of(suspects, towers)) return true;
  }
  return false;
}

/// Whether in most columns these rows' numbers are over twice as large as is usual.
bool are_outsized(const NumericColumns& numbers, std::size_t rows, std::span<Suspect* const> suspects) {
  std::size_t compared = 0;
  std::size_t outsized = 0;
  for (std::size_t column = 0; column < numbers.size(); ++column) {
    std::vector<double> own;
    for (const Suspect* suspect : suspects) own.push_back(numbers.at(suspect->row, column));
    if (count_values(own) == 0) continue;
    ++compared;
    outsized += typical_size(own) > 2 * typical_size(usual_sizes(numbers, rows, column)) ? 1 : 0;
  }
  return 2 * outsized > compared;
}

std::set<std::size_t> lines_of_totals(const Table& table, std::span<const Suspect> suspects) {
  std::set<std::size_t> lines;
  for (const Suspect& suspect : suspects) {
    if (suspect.is_total) lines.insert(table.lines[suspect.row]);
  }
  return lines;
}

}  // namespace

std::set<std::size_t> find_total_rows(const Table& table, std::span<const TotalLabel> labels,
                                      const Deadline& deadline) {
  const NumericColumns numbers(table);
  std::vector<Suspect> suspects = suspects_in(table, labels);
  if (labels.empty() && !has_a_towering_number(numbers, table.rows(), suspects)) return {};
  // A closing total adds up only once the subtotals above their groups are known.
  for (const bool is_upward : {false, true, false}) {
    TotalSweep(numbers, table.rows(), is_upward, deadline).run(suspects);
    std::ranges::reverse(suspects);
    if (is_upward && std::ranges::none_of(suspects, &Suspect::is_total)) break;
  }
  return lines_of_totals(table, suspects);
}

std::set<std::size_t> find_total_rows_in_sample(const Table& sample, std::span<const TotalLabel> labels) {
  const NumericColumns numbers(sample);
  std::vector<Suspect> suspects = suspects_in(sample, labels);
  std::map<std::string_view, std::vector<Suspect*>> by_word;
  for (Suspect& suspect : suspects) {
    if (suspect.is(TotalLabel::Kind::total)) by_word[suspect.label->word].push_back(&suspect);
  }
  for (const auto& [word, alike] : by_word) {
    if (!are_outsized(numbers, sample.rows(), alike)) continue;
    for (Suspect* suspect : alike) suspect->is_total = true;
  }
  return lines_of_totals(sample, suspects);
}

}  // namespace adanet
