#include "cli/output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>

#include "adanet/text/text.h"
#include "estimator/compact/compact.h"
#include "heads/metric.h"
#include "subnetworks/subset/subset_builder.h"

namespace adanet::cli {
namespace {

std::size_t characters(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; }));
}

std::string describe_decision(const Target& target) {
  const auto& [threshold, offsets, costs] = target.decision;
  if (!costs.empty()) return "the class of least expected cost";
  if (threshold)
    return fmt::format("{} when its probability is above {}", in_quotes(target.classes[1]), brief(*threshold));
  constexpr std::size_t most_classes = 6;
  std::vector<std::string> shown;
  for (std::size_t i = 0; i < std::min(offsets.size(), most_classes); ++i)
    shown.push_back(fmt::format("{} {:+.2f}", in_quotes(target.classes[i]), offsets[i]));
  if (offsets.size() > most_classes) shown.emplace_back("...");
  return fmt::format("the class with the highest log probability plus its offset: {}", fmt::join(shown, ", "));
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

std::string brief_time(double microseconds) {
  return microseconds < 10 ? fmt::format("{:.2g}", microseconds) : fmt::format("{:.0f}", microseconds);
}

std::string describe_speed(Microseconds times) {
  return fmt::format("about {} microseconds a row in batches, and {} for one row", brief_time(times.in_batch),
                     brief_time(times.alone));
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
    rows.push_back({brief(member["name"]), brief(learner_of(member["hparams"])["type"]),
                    fmt::format("{:.3f}", member["weight"].number()),
                    fmt::format("{:.2f}", member["complexity"].number()), brief(member["steps"]),
                    brief(member["metrics"][average_loss_metric])});
  }
  const Setting& source = description[compacted_from]["members"];
  if (source.is_integer()) {
    std::cout << "Compacted from an ensemble of " << counted(static_cast<std::size_t>(source.integer()), "member")
              << '\n';
  } else {
    std::cout << "Ensemble of " << counted(rows.size() - 1, "member") << '\n';
  }
  print_table(rows);
}

std::vector<std::string> main_scores(const Setting& scores) {
  std::vector<std::string> names;
  for (const auto& [name, score] : scores.entries()) {
    const auto is_named = [&key = name](const std::string& minor) {
      return key == minor || key.starts_with(minor + '/');
    };
    const std::array minor{"adanet_loss", "loss", "accuracy_baseline", "label/mean", "prediction/mean"};
    if (std::ranges::none_of(minor, is_named) && !score.is_null()) names.push_back(name);
  }
  return names;
}

void print_scores(const Setting& description, const Setting& test_scores) {
  const Setting& ensemble = description[compacted_from];
  std::vector<std::pair<std::string, Setting>> columns{{brief(description["scored_on"]), description["metrics"]}};
  if (!ensemble.is_null())
    columns.emplace(columns.begin(), "ensemble, " + brief(ensemble["scored_on"]), ensemble["metrics"]);
  columns.emplace_back("constant predictor", description["constant_metrics"]);
  if (!test_scores.is_null()) columns.emplace_back("test", test_scores);

  TextTable rows{{"metric"}};
  for (const auto& [heading, scores] : columns) rows.front().push_back(heading);
  constexpr std::size_t most_rows = 25;
  for (const std::string& name : main_scores(columns.front().second)) {
    if (rows.size() > most_rows) {
      rows.push_back({"(more in metrics.csv)"});
      break;
    }
    rows.push_back({name});
    for (const auto& [heading, scores] : columns) rows.back().push_back(brief(scores[name]));
  }
  std::cout << "Scores\n";
  print_table(rows);
}

void print_aims(const Schema& schema) {
  if (!schema.metric.empty()) std::cout << "The search was for " << printable(schema.metric) << ".\n";
  for (std::size_t k = 0; k < schema.targets.size(); ++k) {
    if (!schema.targets[k].decision.is_set()) continue;
    std::cout << printable(fmt::format("For {} it predicts {}.", in_quotes(schema.output_name(k)),
                                       describe_decision(schema.targets[k])))
              << '\n';
  }
}

}  // namespace adanet::cli
