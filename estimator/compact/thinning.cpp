#include "estimator/compact/thinning.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "adanet/graph/copier.h"
#include "adanet/graph/op.h"
#include "adanet/graph/ops.h"

namespace adanet::compaction {
namespace {

/// How many models of each member are kept.
using Counts = std::vector<std::size_t>;

NodeId logits_of(const Model& model, const std::string& network) {
  return model.graph.network(network).output(logits_output);
}

/// The logits of each model that the member is the mean of.
std::vector<NodeId> models_of(const Model& ensemble, const MemberInfo& member) {
  const NodeId logits = logits_of(ensemble, member.name);
  const Node& node = ensemble.graph.node(logits);
  const bool is_mean = member.folds > 1 && node.inputs.size() == member.folds && node.op->type() == "weighted_sum";
  return is_mean ? node.inputs : std::vector{logits};
}

Value mean_of(const std::vector<Value>& terms, std::vector<float> weights) {
  if (terms.size() == 1) return terms.front();
  const float total = std::accumulate(weights.begin(), weights.end(), 0.F);
  for (float& weight : weights) weight /= total;
  return weighted_sum(terms, std::move(weights));
}

// The mixture stays as it is, and reads the weighted mean of the other members in place of one that has gone.
Model keep(const Model& ensemble, const Counts& counts, std::size_t first_fold) {
  Model result;
  result.schema.features = ensemble.schema.features;
  Copier copier(ensemble.graph, result.graph);
  std::vector<Value> kept;
  std::vector<float> sizes;
  std::vector<Network> networks{{ensemble_network}};
  for (std::size_t j = 0; j < counts.size(); ++j) {
    if (counts[j] == 0) continue;
    const std::vector<NodeId> models = models_of(ensemble, ensemble.members[j]);
    std::vector<Value> folds(counts[j]);
    for (std::size_t i = 0; i < folds.size(); ++i) folds[i] = copier.copy(models[(first_fold + i) % models.size()]);
    kept.push_back(mean_of(folds, std::vector<float>(folds.size(), 1)));
    MemberInfo& member = result.members.emplace_back(ensemble.members[j]);
    member.folds = counts[j];
    sizes.push_back(static_cast<float>(std::abs(member.weight)));
    networks.push_back({member.name, {{logits_output, kept.back().id()}}});
  }
  const bool has_lost_members = kept.size() < counts.size();
  const Value stand_in = has_lost_members ? mean_of(kept, sizes) : Value();
  double lost_weight = 0;
  for (std::size_t j = 0, next = 0; j < counts.size(); ++j) {
    copier.replace(logits_of(ensemble, ensemble.members[j].name), counts[j] == 0 ? stand_in : kept[next++]);
    lost_weight += counts[j] == 0 ? ensemble.members[j].weight : 0;
  }
  const double total_size = std::accumulate(sizes.begin(), sizes.end(), 0.0);
  for (MemberInfo& member : result.members) member.weight += lost_weight * std::abs(member.weight) / total_size;

  for (const char* output : {logits_output, predictions_output})
    networks[0].outputs.emplace_back(output, copier.copy(ensemble.graph.network(ensemble_network).output(output)).id());
  for (const Network& network : networks) result.graph.add_network(network);
  return result;
}

/// What each member keeps, from all of the ensemble down to one model.
///
/// A mean of k models adds a variance of about weight² / k to the logits, and a member that has gone adds more than one
/// of a single model does. Each step gives up the model that adds the least for the time that it takes.
std::vector<Counts> steps_down(const Model& ensemble) {
  constexpr double variance_without_member = 3;
  Counts counts;
  std::vector<double> microseconds;
  for (const MemberInfo& member : ensemble.members) {
    const std::vector<NodeId> models = models_of(ensemble, member);
    counts.push_back(models.size());
    microseconds.push_back(estimate_time(ensemble.graph, std::span(models).first(1), Pace()).in_batch);
  }
  const auto variance = [](std::size_t models) {
    return models == 0 ? variance_without_member : 1 / static_cast<double>(models);
  };
  const auto harm = [&](std::size_t j) {
    return std::pow(ensemble.members[j].weight, 2) * (variance(counts[j] - 1) - variance(counts[j])) / microseconds[j];
  };
  std::vector<Counts> steps;
  for (std::size_t left = std::reduce(counts.begin(), counts.end()); left > 0; --left) {
    steps.push_back(counts);
    std::optional<std::size_t> cheapest;
    for (std::size_t j = 0; j < counts.size(); ++j) {
      if (counts[j] > 0 && (!cheapest || harm(j) < harm(*cheapest))) cheapest = j;
    }
    --counts[cheapest.value_or(0)];
  }
  return steps;
}

}  // namespace

std::size_t fold_count(const Model& ensemble) {
  std::size_t most = 1;
  for (const MemberInfo& member : ensemble.members) most = std::max(most, models_of(ensemble, member).size());
  return most;
}

Model one_fold_of(const Model& ensemble, std::size_t fold) {
  return keep(ensemble, Counts(ensemble.members.size(), 1), fold);
}

std::optional<Model> thinned(const Model& ensemble, const std::function<bool(const Model&)>& fits) {
  const std::vector<Counts> steps = steps_down(ensemble);
  const auto first_to_fit =
      std::ranges::partition_point(steps, [&](const Counts& counts) { return !fits(keep(ensemble, counts, 0)); });
  return first_to_fit == steps.end() ? std::nullopt : std::optional(keep(ensemble, *first_to_fit, 0));
}

}  // namespace adanet::compaction
