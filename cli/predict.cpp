#include <iostream>

#include "adanet/base/files.h"
#include "adanet/base/machine.h"
#include "adanet/base/parallel.h"
#include "adanet/model/model_file.h"
#include "adanet/model/predict_file.h"
#include "cli/commands.h"
#include "cli/output.h"

namespace adanet::cli {

void run_predict(const PredictArguments& arguments) {
  if (const double threshold = arguments.threshold.value_or(0);
      !(threshold >= 0 && threshold <= 1)) {  // so that NaN fails too
    throw InputError("--threshold must be a probability, from 0 to 1");
  }
  const std::string model_in_folder = (std::filesystem::path(arguments.model) / model_file_name).string();
  for (const std::string& input : {arguments.table, arguments.model, model_in_folder}) {
    std::error_code absent;
    if (std::filesystem::equivalent(arguments.output, input, absent)) {
      throw InputError("--output would replace " + input + "; choose another name");
    }
  }
  const Model model = load_model(arguments.model);
  std::optional<AtomicFile> file;
  if (!arguments.output.empty()) file.emplace(arguments.output);
  with_threads(available_cores(), [&] {
    const PredictOptions options{arguments.keep, arguments.threshold};
    for (const auto& warning : predict_file(model, arguments.table, options, file ? file->stream() : std::cout))
      warn(warning);
  });
  if (file) file->commit();
}

}  // namespace adanet::cli
