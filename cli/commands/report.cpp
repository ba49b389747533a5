#include <iostream>

#include "adanet/machine/machine.h"
#include "adanet/machine/threads.h"
#include "adanet/text/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "estimator/report/refresh.h"

namespace adanet::cli {

void run_report(const ReportArguments& arguments) {
  with_threads(available_cores(), [&] {
    for (const std::filesystem::path& run : runs_to_report(arguments.run)) {
      const auto [page, warning] =
          refresh_report({run, arguments.train, arguments.plugins, Deadline::in(arguments.time_limit)});
      if (warning) warn(*warning);
      std::cout << printable(page.string()) << '\n';
    }
  });
}

}  // namespace adanet::cli
