#include "cli/output.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>

#include "adanet/text/text.h"
#include "heads/metric.h"

namespace adanet::cli {
namespace {

std::size_t characters(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; }));
}

}  // namespace

void print_table(const TextTable& rows, std::string_view indent) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], characters(printable(row[i])));
  }
  for (const auto& row : rows) {
    std::string line(indent);
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string cell = printable(row[i]);
      line += cell + std::string(widths[i] + 2 - characters(cell), ' ');
    }
    std::cout << line.erase(line.find_last_not_of(' ') + 1) << '\n';
  }
}

std::string brief(const Setting& value) {
  if (value.is_null() || (value.is_number() && std::isnan(value.number()))) return "-";
  if (!value.is_number() || value.is_integer()) return value.to_string();
  const double size = std::abs(value.number());
  return size >= 1e5 && size < 1e13 ? fmt::format("{:.0f}", value.number()) : fmt::format("{:.5g}", value.number());
}

void warn(const std::string& message) { std::cerr << "warning: " << printable(message) << '\n'; }

void print_error(std::string_view message) {
  std::string shown = "error: ";
  for (std::size_t end = 0; (end = message.find("\n  ")) != std::string_view::npos; message.remove_prefix(end + 1))
    shown += printable(message.substr(0, end)) + '\n';
  std::cerr << shown + printable(message) + '\n';
}

void print_members(const Setting& description) {
  if (description["members"].items().empty()) {
    std::cout << "The model has no members: it predicts a constant.\n";
    return;
  }
  TextTable rows{{"member", "type", "weight", "complexity", "steps", "loss alone"}};
  for (const Setting& member : description["members"].items()) {
    rows.push_back({brief(member["name"]), brief(member["hparams"]["type"]),
                    fmt::format("{:.3f}", member["weight"].number()),
                    fmt::format("{:.2f}", member["complexity"].number()), brief(member["steps"]),
                    brief(member["metrics"][average_loss_metric])});
  }
  std::cout << "Ensemble of " << counted(rows.size() - 1, "member") << '\n';
  print_table(rows);
}

void print_scores(const Setting& description, const Setting& test_scores) {
  TextTable rows{
      {"metric", brief(description["scored_on"]), "constant predictor", test_scores.is_null() ? "" : "test"}};
  constexpr std::size_t most_rows = 25;
  for (const auto& [name, score] : description["metrics"].entries()) {
    // These repeat another score, or only describe the labels.
    const auto is_named = [&key = name](const std::string& minor) {
      return key == minor || key.starts_with(minor + '/');
    };
    const std::array minor{"adanet_loss", "loss", "accuracy_baseline", "label/mean", "prediction/mean"};
    if (std::ranges::any_of(minor, is_named) || score.is_null()) continue;
    if (rows.size() > most_rows) {
      rows.push_back({"(more in metrics.csv)", "", "", ""});
      break;
    }
    rows.push_back({name, brief(score), brief(description["constant_metrics"][name]),
                    test_scores.is_null() ? "" : brief(test_scores[name])});
  }
  std::cout << "Scores\n";
  print_table(rows);
}

}  // namespace adanet::cli
