#include "estimator/spec/spec.h"

#include <fmt/format.h>

#include "adanet/registry/resolve.h"
#include "estimator/spec/list_metric.h"
#include "estimator/spec/make_part.h"
#include "heads/builtins.h"

namespace adanet {
namespace {

constexpr double default_seconds = 60;
constexpr int default_patience = 10;

// An array of labels has no name to give.
Setting with_default_target(Setting written) {
  const Setting& head = written["head"];
  const bool names_none = (head.is_null() || head.is_map()) && head["target"].is_null() && head["heads"].is_null();
  if (names_none && !written["data"]["train_labels"].is_null()) written.entry("head").entry("target") = "label";
  return written;
}

// A metric of numbers says what the targets are, and which loss to train on unless the spec does.
Setting with_head_for_metric(Setting written, const std::string& metric) {
  const Setting head = written["head"];
  const std::optional<std::string> loss = loss_that_suits(metric);
  if (!loss || !head.is_map()) return written;
  const auto is_users_own = [&](const Setting& listed) { return is_hosted_as(listed, metric); };
  if (written["metrics"].is_list() && std::ranges::any_of(written["metrics"].items(), is_users_own)) return written;
  if (head["type"].is_null() || head["type"] == "auto") {
    if (head["target"].is_list() && head["target"].items().size() > 1) {
      throw InputError(
          fmt::format("search.metric: {0} is for numbers. If all the targets are, set head.type (--task) to "
                      "regression; otherwise name one, as in {0}/{1}",
                      metric, head["target"].items().back().to_string()));
    }
    written.entry("head").entry("type") = "regression";
  }
  if (written["head"]["type"] == "regression" && head["loss"].is_null()) written.entry("head").entry("loss") = *loss;
  return written;
}

}  // namespace

void EvaluatorSpec::declare(OptionList& options) {
  options.add("metric", metric,
              "What picks each iteration's ensemble, however small its lead: adanet_loss, or any metric of the head or "
              "of `metrics`. `search.metric` usually serves better.");
}

const std::string& SearchSpec::shown_metric() const { return metric ? *metric : evaluator.metric; }

void SearchSpec::declare(OptionList& options) {
  options
      .add("time_limit", time_limit,
           "Seconds for the whole run (--time-limit). Unset: 60, or none with max_iterations.")
      .above(0);
  options.add("metric", metric,
              "The score to search for (--metric): one of the head's, or a type of `metrics`. Unset: the head's loss.");
  options.add("max_iterations", max_iterations, "The most iterations to run.").at_least(1);
  options.add("max_iteration_steps", max_iteration_steps, "Steps for each candidate that sets none itself.")
      .at_least(1);
  options
      .add("patience", patience,
           "Stop when this many iterations in a row keep the previous ensemble. Unset: 10, or never with "
           "max_iterations, auto or tune.")
      .at_least(1);
  options.add("strategies", strategies, "Which ensembles to try. Empty: grow, or library with auto and tune.");
  options.add("force_grow", force_grow, "Never keep the previous ensemble.");
  options.add("min_gain", min_gain, "By what share of its score a candidate must beat the previous ensemble.")
      .at_least(0);
  options.add("evaluator", evaluator, "How ensembles are compared.");
  options.add("threads", threads, "Threads to use (--threads). Unset: the cores that this process may use.")
      .between(1, 1024);
  options
      .add("memory_limit", memory_limit,
           "Megabytes. What would not fit is sampled or skipped. Unset: the memory that this process may use.")
      .above(0);
  options
      .add("max_predict_microseconds", max_predict_microseconds,
           "The most that the model may take for each row of a batch on one thread, as estimated from its graph. A "
           "slower ensemble is compacted.")
      .above(0);
  options.add("replay", replay,
              "For each iteration, the leaderboard's entry to take: the `replay_indices` of an architecture file. "
              "Without other limits, the search ends with the list.");
  options.add("checkpoint_seconds", checkpoint_seconds, "How often a job that is still running is checkpointed.")
      .at_least(0);
  options.add("keep_candidates", keep_candidates,
              "Whether a finished run keeps the checkpoints and summaries of candidates outside its ensemble. Unset: "
              "only if it ends at `max_iterations`.");
}

void Spec::declare(OptionList& options) {
  options.add("seed", seed, "What all randomness derives from (--seed).");
  options.add("data", data, "The tables and their columns.");
  options.add("head", head, "What to predict: `target`, and the options of its type (--task).");
  options.add("metrics", metrics, "Metrics to report besides the head's.");
  options
      .add("validation", validation,
           "Which rows are held out. Unset: folds or a holdout, to suit the table and the time.")
      .or_word("none", validation.none);
  options.add("search", search, "The budget, and how each iteration's ensemble is chosen.");
  options.add("generator", generator, "What proposes candidates.");
  options.add(
      "ensemblers", ensemblers,
      "How members are mixed. Empty: complexity_regularized, with a bias and light penalties under auto and tune.");
  options.add("hooks", hooks, "Hooks, from plugins, that watch or stop every job.");
  options.add("plugins", plugins, "Shared libraries that add types (--plugin).");
  options.add("summaries", summaries, "Write TensorBoard's event files.");
  options.add("debug", debug, "Save tensors while candidates train, and apply rules to them.");
  options.add("lineage", lineage, "Notes of your own, which `adanet runs` finds as user_defined/<key>.");
}

Spec resolve_spec(const Setting& written, const Registry& registry) {
  const Setting& metric = written["search"]["metric"];
  auto spec = resolve<Spec>(with_head_for_metric(with_default_target(written), metric.is_text() ? metric.text() : ""),
                            registry);
  if (spec.search.metric) list_metric(*spec.search.metric, registry, spec.metrics);
  const GeneratorDefaults defaults = make_part(spec.generator, registry)->defaults();
  SearchSpec& search = spec.search;
  if (!search.max_iterations && !search.time_limit && !search.replay.empty())
    search.max_iterations = search.replay.size();
  if (!search.max_iterations && !search.time_limit && defaults.needs_time_limit) search.time_limit = default_seconds;
  search.force_grow = search.force_grow || defaults.force_grow;
  if (!search.max_iterations && !search.patience && !defaults.ends_search) search.patience = default_patience;
  if (search.strategies.empty()) search.strategies = {{defaults.strategy}};
  if (spec.ensemblers.empty()) spec.ensemblers = {{defaults.ensembler}};
  return resolve<Spec>(to_setting(spec), registry);
}

std::vector<std::string> plugins_of(const Setting& written) {
  std::vector<std::string> libraries;
  const Setting& plugins = written["plugins"];
  for (const Setting& library : plugins.is_list() ? plugins.items() : Setting::List{plugins}) {
    if (library.is_text()) libraries.push_back(library.text());
  }
  return libraries;
}

}  // namespace adanet
