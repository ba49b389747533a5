#include "estimator/report/html/blocks.h"

#include <algorithm>

namespace adanet::reporting {

Html paragraph(const Html& content) { return Html::of("<p>{}</p>\n", content); }

Html note(const Html& content) { return Html::of("<p class=note>{}</p>\n", content); }

Html warning(const Html& content) { return Html::of("<p class=warning>{}</p>\n", content); }

Html name(std::string_view text) { return Html::of("<bdi>{}</bdi>", shortened(text, 80)); }

Html folded(const Html& summary, const Html& content, bool open) {
  return Html::of("<details{}><summary>{}</summary>{}</details>\n", open ? " open" : "", summary, content);
}

Html tile(const Html& label, const Html& value, const Html& remark) {
  return Html::of("<div><span>{}</span><b>{}</b><small>{}</small></div>", label, value, remark);
}

Html tiles(const Html& content) { return Html::of("<div class=tiles>{}</div>\n", content); }

Html figure(const Html& title, const Html& content, const Html& caption) {
  return Html::of("<figure><figcaption>{}</figcaption>{}{}</figure>\n", title, content,
                  caption.empty() ? caption : note(caption));
}

Html side_by_side(const Html& figures, int across) {
  return Html::of("<div class=across{}>{}</div>\n", across, figures);
}

Html bar(double share, double margin) {
  const auto place = [](double value) { return value > 0 ? 100 * std::min(value, 1.0) : 0; };
  Html parts = Html::of(R"(<i style="width:{:.1f}%"></i>)", place(share));
  if (margin > 0) {
    parts +=
        Html::of(R"(<u style="left:{:.1f}%;right:{:.1f}%"></u>)", place(share - margin), 100 - place(share + margin));
  }
  return Html::of("<div class=bar>{}</div>", parts);
}

void Grid::add(std::span<const Html> cells, bool highlighted) {
  Html& row = rows_.emplace_back(Html::of("<tr{}>", highlighted ? " class=best" : ""));
  for (std::size_t i = 0; i < cells.size(); ++i) {
    row += Html::of("<td{}>{}", columns_.at(i).is_numeric ? " class=n" : "", cells[i]);
  }
}

Html Grid::html_of(std::span<const Html> rows) const {
  Html head;
  for (const auto& [title, is_numeric] : columns_) head += Html::of("<th{}>{}", is_numeric ? " class=n" : "", title);
  Html body;
  for (const Html& row : rows) body += row;
  return Html::of("<div class=scroll><table><thead><tr>{}<tbody>{}</table></div>\n", head, body);
}

Html Grid::html(std::size_t shown, std::size_t total, std::string_view noun) const {
  const Html unlisted =
      total > rows_.size() ? note("Not listed: " + how_many(total - rows_.size(), noun) + ".") : Html();
  constexpr std::size_t fewest_to_fold = 4;
  if (rows_.size() < shown + fewest_to_fold) return html() + unlisted;
  const std::span rows(rows_);
  return html_of(rows.first(shown)) +
         folded(how_many(total - shown, "more " + std::string(noun)), html_of(rows.subspan(shown)) + unlisted);
}

}  // namespace adanet::reporting
