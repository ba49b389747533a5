#include "adanet/data/csv/total_label.h"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "adanet/text/unicode.h"

namespace adanet {
namespace {

using LabelKind = TotalLabel::Kind;

constexpr std::size_t longest_label = 60;
constexpr std::size_t longest_label_word = 24;
constexpr std::size_t label_columns = 3;

const std::unordered_map<std::string_view, LabelKind>& label_words() {
  static const auto words = [] {
    std::unordered_map<std::string_view, LabelKind> all;
    const auto add = [&](LabelKind kind, std::string_view list) {
      for (std::size_t end = 0; end != std::string_view::npos; list.remove_prefix(end + 1)) {
        end = list.find(' ');
        all.emplace(list.substr(0, end), kind);
      }
    };
    add(LabelKind::total,
        "total totals subtotal subtotals totale totali subtotale totales totais totaux totaal subtotaal eindtotaal "
        "totalt gesamt insgesamt gesamtsumme gesamtergebnis summe zwischensumme razem ogółem celkem összesen yhteensä "
        "toplam ukupno итого всего разом σύνολο 合計 合计 総計 总计 總計 小計 小计 합계 총계 소계 المجموع");
    add(LabelKind::summary,
        "all overall sum sums summa suma soma somma somme ergebnis ensemble average averages avg mean mittelwert "
        "durchschnitt moyenne media média promedio gemiddelde średnia среднее 平均 평균");
    add(LabelKind::statistic, "min minimum max maximum median count std stdev sd");
    return all;
  }();
  return words;
}

bool is_letter(char byte) {
  return static_cast<unsigned char>(byte) >= 0x80 || (ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z');
}

std::optional<TotalLabel> look_up_label(std::string_view word) {
  if (word.size() < 2 || word.size() > longest_label_word) return std::nullopt;
  std::string lower = is_ascii(word) ? std::string(word) : loose_key(word);
  std::ranges::transform(lower, lower.begin(), ascii_lower);
  const auto found = label_words().find(lower);
  if (found == label_words().end()) return std::nullopt;
  return TotalLabel{.kind = found->second, .word = found->first};
}

}  // namespace

std::optional<TotalLabel> total_label_in(std::string_view cell) {
  if (cell.size() > longest_label) return std::nullopt;
  const auto* const start = std::ranges::find_if(cell, is_letter);
  if (start == cell.end()) return std::nullopt;
  const auto* const first_end = std::find_if_not(start, cell.end(), is_letter);
  if (auto label = look_up_label({start, first_end})) return label;
  const auto last_end = std::find_if(cell.rbegin(), cell.rend(), is_letter);
  if (last_end.base() == first_end) return std::nullopt;
  return look_up_label({std::find_if_not(last_end, cell.rend(), is_letter).base(), last_end.base()});
}

std::optional<TotalLabel> total_label_of(std::span<const std::string_view> cells) {
  bool has_blank = false;
  for (std::size_t i = 0; i < std::min(cells.size(), label_columns); ++i) {
    const std::string_view cell = cells[i];
    if (cell.empty() || cell == "NULL") {  // as ROLLUP writes it
      has_blank = true;
    } else if (!is_letter(cell.front()) && cell.back() >= '0' && cell.back() <= '9') {
      continue;  // as nearly every cell of a large table does
    } else if (std::optional<TotalLabel> label = total_label_in(cell)) {
      label->column = i;
      return label;
    }
  }
  if (!has_blank) return std::nullopt;
  return TotalLabel();
}

}  // namespace adanet
