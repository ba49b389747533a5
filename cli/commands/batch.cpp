#include "estimator/batch/batch.h"
#include <fmt/format.h>
#include <algorithm>
#include <iostream>
#include "adanet/base/error.h"
#include "adanet/text/text.h"
#include "cli/commands.h"
#include "cli/interrupts.h"
#include "cli/output.h"
#include "estimator/cluster/cluster.h"

namespace adanet::cli {
namespace {

void print_plan(const std::vector<BatchRun>& runs) {
  TextTable rows{{"run", "data", "target"}};
  for (const auto& [key, value] : runs.front().choices) rows.front().push_back(key);
  for (const BatchRun& run : runs) {
    const Setting& target = run.spec.head.setting["target"];
    const bool is_single = target.is_list() && target.items().size() == 1;
    rows.push_back({run.name, run.spec.data.train, brief(is_single ? target.items().front() : target)});
    for (const auto& [key, value] : run.choices) rows.back().push_back(value.to_string());
  }
  print_table(rows, "");
  std::cout << counted(runs.size(), "run") << '\n';
}

std::string mean_and_spread(const BatchTable::Spread* spread) {
  if (spread == nullptr) return "-";
  return brief(spread->mean) + (spread->deviation ? fmt::format(" ± {:.2g}", *spread->deviation) : "");
}

void print_comparison(const BatchTable& table) {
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
}

}  // namespace

void run_batch(const BatchArguments& arguments) {
  const std::unique_ptr<Cluster> cluster = Cluster::join();
  const std::atomic<bool>& interrupt = catch_interrupts();
  std::vector<std::string> program{std::filesystem::read_symlink("/proc/self/exe")};
  if (!arguments.program.empty()) program = arguments.program;
  if (cluster && cluster->rank() > 0) return serve_batch(*cluster, program, arguments.threads, &interrupt);

  const std::vector<BatchRun> runs = read_batch_file(arguments.batch);
  if (arguments.dry_run) return print_plan(runs);
  if (arguments.out.empty()) throw InputError("--out is required");

  std::size_t ended = 0;
  const auto show = [&](const BatchTable::Run& run, bool was_skipped) {
    const std::string outcome = was_skipped         ? "skipped: it had finished"
                                : run.error.empty() ? fmt::format("finished in {:.1f} s", run.seconds.value_or(0))
                                                    : "failed: " + run.error;
    std::cerr << printable(fmt::format("[{}/{}] {} {}", ++ended, runs.size(), run.name, outcome)) + '\n';
  };
  const BatchTable table = adanet::run_batch({runs, arguments.out, program, arguments.threads, arguments.overwrite,
                                              &interrupt, cluster.get(), show, note_overwritten});
  print_comparison(table);
  std::cout << fmt::format("\nMeans ± standard deviations over seeds. Every run and metric: {}\n",
                           printable((std::filesystem::path(arguments.out) / "summary.csv").string()));
  if (interrupt) throw Interrupted();
  const auto failed = std::ranges::count_if(table.runs, [](const BatchTable::Run& run) { return !run.error.empty(); });
  if (failed > 0) throw std::runtime_error(fmt::format("{} of {} failed", failed, counted(runs.size(), "run")));
}

}  // namespace adanet::cli
