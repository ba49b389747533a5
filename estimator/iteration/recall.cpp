#include "estimator/iteration/recall.h"

#include <algorithm>

#include "adanet/base/shared_cache.h"
#include "adanet/graph/execution/predict.h"
#include "ensemble/checked_fit.h"
#include "subnetworks/members/frozen_graph.h"

namespace adanet {
namespace {

constexpr std::size_t fewest_rows = 32;
constexpr std::size_t most_rows = 4000;
/// Beside the scored rows. Fewer could not move the weights.
constexpr double least_share = 0.02;
constexpr double most_share = 0.25;
/// Of the held-out loss.
constexpr double most_cost = 0.02;

/// Rows that have a copy, in random order. None if most do, since such a table was more likely joined to itself.
std::vector<Row> recurring_rows(const Problem& problem) {
  const Dataset& data = problem.data;
  if (!data.groups_are_copies) return {};
  std::vector<std::size_t> sizes(std::ranges::max(data.groups) + 1);
  for (const std::uint32_t group : data.groups) ++sizes[group];
  std::vector<Row> rows = problem.splits.training_rows();
  const auto training = static_cast<double>(rows.size());
  std::erase_if(rows, [&](Row row) { return sizes[data.groups[row]] == 1; });
  const double share = static_cast<double>(rows.size()) / training;
  if (share < least_share || share > 0.5) return {};
  Random().shuffle(std::span(rows));
  const double wanted = std::min(share, most_share) * static_cast<double>(problem.splits.scored_rows().size());
  rows.resize(std::min({rows.size(), static_cast<std::size_t>(wanted), most_rows}));
  return rows;
}

Member with_recalled_rows(const FrozenSubnetwork& member, const Problem& problem, std::span<const Row> rows) {
  FrozenSubnetwork longer{.name = member.name, .complexity = member.complexity, .outputs = member.outputs};
  longer.outputs.append(problem.cache->get<Matrix>("recalled by " + member.name, [&] {
    Graph graph;
    const NodeId logits = import_member(graph, member).logits.id();
    return predict(graph, logits, problem.data.features, rows);
  }));
  return std::make_shared<const FrozenSubnetwork>(std::move(longer));
}

double mean_loss(const MixingTask& task, const Mixture& mixture) {
  Matrix logits(task.labels.values.rows(), task.head.logits_dimension());
  mix(task.members, mixture, 0, logits);
  return task.head.mean_loss(examples_of(task.labels, {0, logits.rows()}, logits));
}

}  // namespace

Recall::Recall(const Problem& problem, const MixingTask& task, const Ensembler& ensembler) : ensembler_(ensembler) {
  const auto& rows = problem.cache->get<std::vector<Row>>("recurring rows", [&] { return recurring_rows(problem); });
  if (rows.size() < fewest_rows) return;
  for (const Member& member : task.members) {
    if (task.deadline.passed()) return;
    members_.push_back(with_recalled_rows(*member, problem, rows));
  }
  std::vector<Row> all = problem.splits.scored_rows();
  all.insert(all.end(), rows.begin(), rows.end());
  labels_ = gather_labels(problem.data, all);

  const double plain = mean_loss(task, for_all_rows_.emplace(checked_fit(ensembler, task)));
  for (std::size_t count = rows.size(); count >= fewest_rows && !task.deadline.passed(); count /= 2) {
    Mixture recalling = fit(task, count);
    if (const double cost = mean_loss(task, recalling) - plain; cost <= most_cost * plain) {
      for_all_rows_ = std::move(recalling);
      count_ = count;
      cost_ = cost;
      return;
    }
  }
}

Mixture Recall::fit(const MixingTask& task, std::size_t count) const {
  std::vector<RowRange> rows(task.rows.begin(), task.rows.end());
  rows.push_back({task.labels.values.rows(), count});
  return checked_fit(ensembler_, {task.head, members_, labels_, rows, task.previous, task.deadline});
}

}  // namespace adanet
