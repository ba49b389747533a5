#include "estimator/search.h"

#include <fmt/format.h>

#include <iostream>

#include "adanet/base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "estimator/describe.h"
#include "estimator/spec_file.h"
#include "estimator/yaml.h"

namespace adanet::cli {
namespace {

Setting written_spec(const SearchArguments& arguments) {
  Setting spec = arguments.spec.empty() ? Setting() : read_spec_file(arguments.spec);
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
  for (const std::string& assignment : arguments.assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos || equals == 0)
      throw InputError("--set takes KEY=VALUE, not " + in_quotes(assignment));
    set_key(spec, assignment.substr(0, equals), parse_yaml(assignment.substr(equals + 1), "--set", false));
  }
  return spec;
}

const char* explain(SearchEnd end) {
  switch (end) {
    case SearchEnd::max_iterations: return "it reached search.max_iterations";
    case SearchEnd::time_limit: return "it reached the time limit";
    case SearchEnd::no_candidates: return "the generator had nothing left to try";
    case SearchEnd::no_gain: return "the last iterations brought no gain (search.patience)";
  }
  return "";
}

void print_summary(const SearchSummary& summary) {
  std::cout << '\n';
  print_members(summary.model.description);
  std::cout << '\n';
  print_scores(summary.model.description, summary.test_scores ? describe(*summary.test_scores) : Setting());
  if (!summary.beats_constant) {
    std::cout << "\nThe model is no better than the constant predictor, beyond what chance would explain.\n";
  }
  std::cout << fmt::format("\nThe search stopped because {}.\n", explain(summary.end))
            << fmt::format("It tried {} in {}, and took {:.1f} s ({:.1f} s reading, {:.1f} s searching).\n",
                           counted(summary.candidates, "candidate"), counted(summary.iterations, "iteration"),
                           summary.seconds.total, summary.seconds.reading, summary.seconds.searching)
            << fmt::format("Model: {} ({} kB)\n", printable(summary.model_path.string()),
                           (std::filesystem::file_size(summary.model_path) + 999) / 1000);
}

}  // namespace

void run_search(const SearchArguments& arguments) {
  const Registry registry = built_in_registry();
  const SearchRequest request{.spec = resolve_spec(written_spec(arguments), registry),
                              .folder = arguments.out,
                              .overwrite = arguments.overwrite,
                              .clock = arguments.since_start};
  const SearchSummary summary = [&] {
    ProgressDisplay display(arguments.quiet, request.clock);
    return search(request, registry, display);
  }();
  print_summary(summary);
}

}  // namespace adanet::cli
