#include "cli/progress.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <iostream>

#include "adanet/base/parallel.h"
#include "adanet/data/summary.h"
#include "adanet/text/text.h"
#include "cli/interrupts.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "estimator/iteration/time_keeper.h"
#include "estimator/problem/validation.h"

namespace adanet::cli {
namespace {

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string describe_task(const Target& target) {
  if (target.task == Task::binary) return "binary, with the positive class " + in_quotes(target.classes[1]);
  if (target.task == Task::multiclass) return fmt::format("multiclass, with {} classes", target.classes.size());
  const std::string task = "regression" + unit_remark(target.notation);
  return target.floor ? fmt::format("{}, never below {:.3g}", task, target.number_of(*target.floor)) : task;
}

}  // namespace

ProgressDisplay::ProgressDisplay(bool quiet, const SearchRequest& request)
    : quiet_(quiet), overwrites_(request.overwrite), is_terminal_(isatty(STDERR_FILENO) == 1), clock_{request.clock} {}

void ProgressDisplay::on_start(const Problem& problem, const Spec& spec) {
  if (overwrites_) note_overwritten();
  limits_ = spec.search;
  print("Data: " + counted(problem.data.rows(), "row"));
  for (const std::string& line : summarize_columns(problem.schema)) print("  " + line);
  for (std::size_t k = 0; k < problem.schema.targets.size(); ++k) {
    print(fmt::format("Task: predict {}: {}", in_quotes(problem.schema.output_name(k)),
                      describe_task(problem.schema.targets[k])));
  }
  print("Validation: " + describe(spec.validation) + (problem.splits.has_refit() ? ", then a refit on all rows" : ""));
  std::vector<std::string> budget;
  if (limits_.time_limit) budget.push_back(fmt::format("{:g} s", *limits_.time_limit));
  if (limits_.max_iterations) budget.push_back(counted(static_cast<std::size_t>(*limits_.max_iterations), "iteration"));
  if (budget.empty()) budget.emplace_back("until the generator is done");
  print(fmt::format("Budget: {}, on {}", fmt::join(budget, " or "), counted(thread_count(), "thread")));
}

void ProgressDisplay::on_warning(const std::string& message) {
  clear_bar();
  warn(message);
}

void ProgressDisplay::on_candidates(std::size_t iteration, const Builders& builders) {
  std::vector<std::string> names;
  for (const auto& builder : builders) names.push_back(builder->name());
  iteration_ = iteration;
  activity_ = fmt::format("iteration {}: {}", iteration, fmt::join(names, ", "));
}

void ProgressDisplay::on_progress(double done) {
  const double seconds = clock_.seconds();
  if (quiet_ || seconds - last_shown_ < (is_terminal_ ? 0.1 : 10)) return;
  if (!is_terminal_) return print(fmt::format("{:6.1f} s  {} ({:.0f}% trained)", seconds, activity_, 100 * done));

  const double overall = share_done(limits_, seconds, static_cast<double>(iteration_) + done);
  constexpr std::size_t bar_width = 24;
  const std::string filled(static_cast<std::size_t>(overall * bar_width), '#');
  const std::string line = fmt::format("{:6.1f} s  [{:.<{}}] {}", seconds, filled, bar_width, activity_);
  redraw_line(line.substr(0, terminal_width() - 1));
  bar_is_shown_ = true;
  last_shown_ = seconds;
}

void ProgressDisplay::on_resume(std::size_t iterations, double seconds) {
  clock_.earlier_seconds = seconds;
  print(fmt::format("Resuming after {} and {:.1f} s", counted(iterations, "iteration"), seconds));
}

void ProgressDisplay::on_round(std::int64_t round, const Setting::Map& metrics) {
  const Setting values = metrics;
  const std::string& metric = limits_.shown_metric();
  std::string outcome = "constant";
  if (round > 0)
    outcome = values["changed"].integer() == 0 ? "no gain" : counted(values["members"].integer(), "member");
  print(fmt::format("{:6.1f} s  {} {:<9}  {:<10}  {}", clock_.seconds(), metric, brief(values["evaluation/" + metric]),
                    outcome, round > 0 ? activity_ : "before any training"));
}

void ProgressDisplay::print(const std::string& line) {
  if (quiet_) return;
  clear_bar();
  std::cerr << printable(line) + '\n';
  if (!is_terminal_) last_shown_ = clock_.seconds();
}

void ProgressDisplay::clear_bar() {
  if (bar_is_shown_) redraw_line("");
  bar_is_shown_ = false;
}

}  // namespace adanet::cli
