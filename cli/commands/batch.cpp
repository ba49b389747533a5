#include "estimator/batch/batch.h"
#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <iostream>
#include "adanet/base/error.h"
#include "adanet/data/files/table_files.h"
#include "adanet/text/text.h"
#include "cli/commands.h"
#include "cli/interrupts.h"
#include "cli/output.h"
#include "estimator/cluster/cluster.h"
#include "estimator/report/html/markup.h"

namespace adanet::cli {
namespace {

void print_plan(const std::vector<BatchRun>& runs) {
  TextTable rows{{"run", "data", "target"}};
  for (const auto& [key, value] : runs.front().choices) rows.front().push_back(key);
  for (const BatchRun& run : runs) {
    const Setting& target = run.spec.head.setting["target"];
    const bool is_single = target.is_list() && target.items().size() == 1;
    rows.push_back({run.name, title_of(run.spec.data.train), brief(is_single ? target.items().front() : target)});
    for (const auto& [key, value] : run.choices) rows.back().push_back(value.to_string());
  }
  print_table(rows, "");
  std::cout << counted(runs.size(), "run") << '\n';
}

// Each run goes to the lane that is free first.
void print_total_time(const std::vector<BatchRun>& runs, std::size_t lanes) {
  std::vector<double> busy_until(lanes);
  std::size_t unlimited = 0;
  for (const BatchRun& run : runs) {
    *std::ranges::min_element(busy_until) += run.spec.search.time_limit.value_or(0);
    unlimited += run.spec.search.time_limit ? 0 : 1;
  }
  if (unlimited == runs.size()) {
    std::cout << "Total time: unknown, since no run has a search.time_limit\n";
    return;
  }
  const double seconds = std::ranges::max(busy_until);
  std::cout << fmt::format(
      "Total time: up to {:.0f} s{}, with {} at a time{}\n", std::ceil(seconds),
      seconds < 120 ? "" : " (" + reporting::duration(seconds) + ")", counted(lanes, "run"),
      unlimited == 0 ? "" : ", and more for " + counted(unlimited, "run") + " without a time limit");
}

std::string with_interval(const Estimate& estimate) {
  return fmt::format("{:.4g} ({:.4g} to {:.4g})", estimate.mean, estimate.low, estimate.high);
}

void print_methods(const MethodComparison& comparison) {
  std::cout << printable(fmt::format("{}: {} on test rows, {} is better", comparison.table, comparison.metric,
                                     comparison.better == Direction::lower ? "lower" : "higher"))
            << '\n';
  TextTable rows{{"method", "splits", "mean (95% interval)", "mean rank", "difference (95% interval)", "p", "verdict"}};
  for (const MethodResult& result : comparison.methods) {
    const auto& difference = result.difference;
    rows.push_back({result.method, std::to_string(result.scores.size()), with_interval(result.score),
                    fmt::format("{:.2f}", result.mean_rank), difference ? with_interval(*difference) : "-",
                    difference ? fmt::format("{:.2g}", difference->p_value) : "-", name_of(result.verdict)});
  }
  print_table(rows, "");
  std::cout << '\n';
}

void print_experiment(const BatchTable& table, const std::filesystem::path& folder) {
  for (const MethodComparison& comparison : table.comparisons) {
    if (comparison.is_main) print_methods(comparison);
  }
  TextTable rows{{"method", "mean rank over all tables"}};
  for (const auto& [method, rank] : overall_ranks(table.comparisons))
    rows.push_back({method, fmt::format("{:.2f}", rank)});
  if (rows.size() > 1) print_table(rows, "");
  std::cout << fmt::format("Intervals allow for the overlap between folds. Every metric: {}\n",
                           printable((folder / "methods.csv").string()));
}

std::string mean_and_spread(const BatchTable::Spread* spread) {
  if (spread == nullptr) return "-";
  return brief(spread->mean) + (spread->deviation ? fmt::format(" ± {:.2g}", *spread->deviation) : "");
}

void print_groups(const BatchTable& table, const std::filesystem::path& folder) {
  std::vector<std::string> shown{"loss",      "rmse",      "accuracy",      "auc",
                                 "test/loss", "test/rmse", "test/accuracy", "test/auc"};
  std::erase_if(shown, [&](const std::string& metric) { return std::ranges::count(table.metrics, metric) == 0; });
  TextTable rows{{"run", "finished"}};
  rows.front().insert(rows.front().end(), shown.begin(), shown.end());
  for (const BatchTable::Group& group : table.groups) {
    rows.push_back({group.name, fmt::format("{} of {}", group.finished, group.runs)});
    for (const std::string& metric : shown) rows.back().push_back(mean_and_spread(group.find(metric)));
  }
  print_table(rows, "");
  std::cout << fmt::format("\nMeans ± standard deviations over seeds. Every run and metric: {}\n",
                           printable((folder / "summary.csv").string()));
}

}  // namespace

void run_batch(const BatchArguments& arguments) {
  const std::unique_ptr<Cluster> cluster = Cluster::join();
  const std::atomic<bool>& interrupt = catch_interrupts();
  std::vector<std::string> program{std::filesystem::read_symlink("/proc/self/exe")};
  if (!arguments.program.empty()) program = arguments.program;
  if (cluster && cluster->rank() > 0) return serve_batch(*cluster, program, arguments.threads, &interrupt);

  const BatchPlan plan = read_batch_file(arguments.batch);
  const std::vector<BatchRun>& runs = plan.runs;
  if (arguments.dry_run) {
    print_plan(runs);
    return print_total_time(runs, cluster ? cluster->ranks() : lanes_for(runs, arguments.threads).count);
  }
  if (arguments.out.empty()) throw InputError("--out is required");

  std::size_t ended = 0;
  const auto show = [&](const BatchTable::Run& run, bool was_skipped) {
    const std::string outcome = was_skipped         ? "skipped: it had finished"
                                : run.error.empty() ? fmt::format("finished in {:.1f} s", run.seconds.value_or(0))
                                                    : "failed: " + run.error;
    std::cerr << printable(fmt::format("[{}/{}] {} {}", ++ended, runs.size(), run.name, outcome)) + '\n';
  };
  const BatchTable table = adanet::run_batch({plan, arguments.out, program, arguments.threads, arguments.overwrite,
                                              &interrupt, cluster.get(), show, note_overwritten});
  (plan.outer ? print_experiment : print_groups)(table, arguments.out);
  if (interrupt) throw Interrupted();
  const auto failed = std::ranges::count_if(table.runs, [](const BatchTable::Run& run) { return !run.error.empty(); });
  if (failed > 0) throw std::runtime_error(fmt::format("{} of {} failed", failed, counted(runs.size(), "run")));
}

}  // namespace adanet::cli
