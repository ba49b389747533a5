#pragma once

// The parts that pages are put together from.

#include <algorithm>
#include <span>
#include <vector>

#include "estimator/report/html/markup.h"

namespace adanet::reporting {

/// The first items of a list that may be too long to show.
template <class T>
std::span<const T> at_most(const std::vector<T>& items, std::size_t most) {
  return std::span(items).first(std::min(items.size(), most));
}

Html paragraph(const Html& content);
/// Small print that explains what is next to it.
Html note(const Html& content);
Html warning(const Html& content);
/// A name from the user or the search, shortened if it is long.
Html name(std::string_view text);
/// Shows only `summary` until it is clicked.
Html folded(const Html& summary, const Html& content, bool open = false);
/// A headline figure, for `tiles`.
Html tile(const Html& label, const Html& value, const Html& remark);
Html tiles(const Html& content);
Html figure(const Html& title, const Html& content, const Html& caption = {});
/// Sets figures side by side, `across` to a row (2 or 3) if the window allows.
Html side_by_side(const Html& figures, int across = 3);
/// A bar for a table's cell, with a whisker of `margin` to either side of its end. Both are shares of the full width.
Html bar(double share, double margin = 0);

class Grid {
 public:
  struct Column {
    Html title;
    bool is_numeric = false;
  };

  explicit Grid(std::vector<Column> columns) : columns_(std::move(columns)) {}

  void add(std::span<const Html> cells, bool highlighted = false);
  void add(std::initializer_list<Html> cells, bool highlighted = false) { add(std::span(cells), highlighted); }

  Html html() const { return html_of(rows_); }
  /// With the rows after the first `shown` folded away, and a count of any that were never added out of `total`.
  Html html(std::size_t shown, std::size_t total, std::string_view noun) const;

 private:
  Html html_of(std::span<const Html> rows) const;

  std::vector<Column> columns_;
  std::vector<Html> rows_;
};

inline Grid::Column numeric(Html title) { return {std::move(title), true}; }

struct PageSection {
  std::string title;
  Html content;
};

/// A whole document, which loads nothing and runs nothing. Sections without content are left out.
std::string page(std::string_view title, const Html& subtitle, std::span<const PageSection> sections);

}  // namespace adanet::reporting
