#include "adanet/data/checks/target_leaks.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "adanet/data/checks/leaks.h"
#include "adanet/data/checks/target_copies.h"
#include "adanet/data/datasets/encoder.h"
#include "adanet/data/split/sample_positions.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

/// Enough rows to clear nearly every column, so that a large table need not be encoded twice.
Table sample_of(const Table& table, std::size_t features) {
  return table.subset(sample_positions(table.rows(), std::clamp<std::size_t>(1'000'000 / features, 200, 2000)));
}

Dataset encoded_by(const Schema& schema, const Table& table) {
  const Schema unweighted{.features = schema.features, .targets = schema.targets, .missing = schema.missing};
  return Encoder(unweighted).labelled(table);
}

/// The schema with just the features that the sample does not clear.
Schema suspects_in(const Schema& schema, const Dataset& sample, const std::set<std::string>& wanted) {
  Schema suspects{.targets = schema.targets, .missing = schema.missing};
  for (std::size_t i = 0; i < schema.features.size(); ++i) {
    for (std::size_t k = 0; k < schema.targets.size() && !wanted.contains(schema.features[i].name); ++k) {
      if (!may_copy_target(schema, sample, i, k)) continue;
      suspects.features.push_back(schema.features[i]);
      break;
    }
  }
  return suspects;
}

/// For each column that is a copy, its target.
std::map<std::string, std::string> copies_among(const Schema& suspects, const Table& table) {
  std::map<std::string, std::string> copies;
  if (suspects.features.empty()) return copies;
  const Dataset data = encoded_by(suspects, table);
  for (std::size_t i = 0; i < suspects.features.size(); ++i) {
    for (std::size_t k = 0; k < suspects.targets.size(); ++k) {
      if (copies_target(suspects, data, i, k)) copies.emplace(suspects.features[i].name, suspects.targets[k].name);
    }
  }
  return copies;
}

}  // namespace

void leave_out_target_copies(const Table& table, const std::set<std::string>& wanted, Schema& schema,
                             Notices& notices) {
  const Table sample = sample_of(table, schema.features.size());
  Dataset sampled = encoded_by(schema, sample);
  const auto copies = copies_among(suspects_in(schema, sampled, wanted), table);
  if (!copies.empty() && copies.size() < schema.features.size()) {
    for (const auto& [column, target] : copies) {
      notices.push_back(
          fmt::format("column {} is left out: it is a copy of the target {}; to keep it, give its type in data.types",
                      in_quotes(column), in_quotes(target)));
    }
    std::erase_if(schema.features, [&](const Feature& feature) { return copies.contains(feature.name); });
    sampled = encoded_by(schema, sample);
  }
  std::ranges::move(find_leaks(schema, sampled), back_inserter(notices));
}

}  // namespace adanet
