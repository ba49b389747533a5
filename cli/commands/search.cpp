#include "estimator/search.h"

#include <fmt/format.h>

#include <iostream>

#include "adanet/base/error.h"
#include "adanet/model/outputs.h"
#include "adanet/text/text.h"
#include "cli/commands.h"
#include "cli/interrupts.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "estimator/cluster/worker.h"
#include "estimator/folder/occupied_folder.h"
#include "estimator/folder/run_files.h"
#include "estimator/iteration/describe.h"
#include "estimator/refit/refit_spec.h"
#include "estimator/search_extras.h"
#include "estimator/spec/spec_file.h"

namespace adanet::cli {
namespace {

Setting written_spec(const SearchArguments& arguments) {
  Setting spec = arguments.spec.empty() ? Setting() : read_spec_file(arguments.spec);
  if (arguments.parent) spec = refit_spec(*arguments.parent);
  for (const auto& flag : arguments.flags) {
    Setting value = flag.value;
    value.set_origin(flag.name);
    set_key(spec, flag.spec_key, value);
  }
  if (!arguments.targets.empty()) {
    Setting targets = Setting::List(arguments.targets.begin(), arguments.targets.end());
    targets.set_origin("--target");
    set_key(spec, "head.target", targets);
  }
  for (const std::string& assignment : arguments.assignments) assign_key(spec, assignment);
  if (arguments.plugins.empty()) return spec;
  std::vector<std::string> plugins = plugins_of(spec);
  plugins.insert(plugins.end(), arguments.plugins.begin(), arguments.plugins.end());
  spec.entry("plugins") = Setting::List(plugins.begin(), plugins.end());
  return spec;
}

std::string describe_time(const SearchSummary& summary) {
  const auto& [reading, searching, total, earlier] = summary.seconds;
  if (summary.was_finished)
    return fmt::format("{:.1f} s. It had already finished; raise the limit that stopped it to grow it", total);
  return fmt::format("{:.1f} s ({}{:.1f} s reading, {:.1f} s searching)", total,
                     earlier > 0 ? fmt::format("{:.1f} s earlier, ", earlier) : "", reading, searching);
}

std::string describe_rows(const SearchSummary::Rows& rows) {
  if (rows.learnt_from == rows.all) return fmt::format("all {} rows", rows.all);
  return fmt::format("{} of {} rows{}", rows.learnt_from, rows.all,
                     rows.held_out > 0 ? fmt::format(", and {} were held out", rows.held_out) : "");
}

void print_summary(const SearchSummary& summary) {
  std::cout << '\n';
  print_members(summary.model.description);
  std::cout << '\n';
  print_scores(summary.model.description, summary.test_scores ? describe(*summary.test_scores) : Setting());
  print_aims(summary.model.schema);
  if (!summary.beats_constant) {
    std::cout << "\nThe model does not beat the constant predictor by more than chance would explain.\n";
  }
  std::cout << fmt::format("\nThe search stopped because {}.\n", explain(summary.end))
            << fmt::format("It tried {} in {}, and took {}.\n", counted(summary.candidates, "candidate"),
                           counted(summary.iterations, "iteration"), describe_time(summary))
            << fmt::format("The model learnt from {}.\n", describe_rows(summary.rows))
            << fmt::format("Model: {} ({} kB, {})\n", printable(summary.model_path.string()),
                           (std::filesystem::file_size(summary.model_path) + 999) / 1000,
                           describe_speed(estimate_time(summary.model)))
            << "Report: " << printable((summary.model_path.parent_path() / run_files::page).string()) << '\n';
}

}  // namespace

void run_search(const SearchArguments& arguments) {
  const std::unique_ptr<Cluster> cluster = Cluster::join();
  const std::atomic<bool>& interrupt = catch_interrupts();
  if (cluster && cluster->rank() > 0) return serve_search(*cluster, &interrupt);

  if (arguments.out.empty()) throw InputError("--out must name a folder");
  const Setting written = written_spec(arguments);
  const Registry registry = built_in_registry(plugins_of(written));
  const SearchRequest request{.spec = resolve_spec(written, registry),
                              .folder = arguments.out,
                              .overwrite = arguments.overwrite,
                              .clock = arguments.since_start,
                              .interrupt = &interrupt};
  const SearchSummary summary = [&] {
    ProgressDisplay display(arguments.quiet, request);
    try {
      return search(request, registry, display, {.cluster = cluster.get()});
    } catch (const OccupiedFolder& error) {
      throw InputError(fmt::format("{}\n  Choose another --out, or write there with --overwrite.", error.what()));
    }
  }();
  print_summary(summary);
}

}  // namespace adanet::cli
