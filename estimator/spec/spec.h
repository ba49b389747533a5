#pragma once

#include <map>
#include <optional>

#include "adanet/data/schema.h"
#include "adanet/debug/config.h"
#include "adanet/registry/registry.h"
#include "ensemble/ensembler.h"
#include "ensemble/strategy.h"
#include "estimator/spec/data_spec.h"
#include "heads/head_type.h"
#include "heads/metric_function.h"
#include "subnetworks/generator.h"

#pragma GCC visibility push(default)
namespace adanet {

struct EvaluatorSpec {
  std::string metric = "adanet_loss";

  void declare(OptionList& options);
};

struct SearchSpec {
  std::optional<double> time_limit;
  std::optional<int> max_iterations;
  std::optional<std::int64_t> max_iteration_steps;
  std::optional<int> patience;
  std::vector<Choice<Strategy>> strategies;
  bool force_grow = false;
  double min_gain = 1e-5;
  EvaluatorSpec evaluator;
  std::optional<int> threads;
  std::optional<double> memory_limit;
  std::optional<double> max_predict_microseconds;
  std::vector<std::size_t> replay;
  double checkpoint_seconds = 60;
  std::optional<std::string> metric;
  std::optional<bool> keep_candidates;

  /// The one to follow a search's progress by.
  const std::string& shown_metric() const;
  void declare(OptionList& options);
};

/// Everything that defines a search.
struct Spec {
  std::uint64_t seed = 0;
  DataSpec data;
  Choice<HeadType> head{with_type("auto")};
  std::vector<Choice<MetricFunction>> metrics;
  ValidationSpec validation;
  SearchSpec search;
  Choice<Generator> generator{with_type("auto")};
  std::vector<Choice<Ensembler>> ensemblers;
  std::vector<Choice<HookMaker>> hooks;
  std::vector<std::string> plugins;
  bool summaries = true;
  std::optional<debug::Config> debug;
  std::map<std::string, std::string> lineage;

  void declare(OptionList& options);
};

/// Checks a spec as it was written, and fills in every default that does not depend on the data or the machine.
/// Throws one InputError that lists all faults.
Spec resolve_spec(const Setting& written, const Registry& registry);

/// A registry with every built-in type, and those of the given plugin libraries.
Registry built_in_registry(std::span<const std::string> plugins = {});

/// The libraries that a spec names, as it was written. They must be loaded before it can be resolved.
std::vector<std::string> plugins_of(const Setting& written);

}  // namespace adanet
#pragma GCC visibility pop
