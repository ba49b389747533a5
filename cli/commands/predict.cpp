#include <algorithm>
#include <set>

#include "adanet/base/parallel.h"
#include "adanet/data/read/file_source.h"
#include "adanet/model/model_file.h"
#include "adanet/model/outputs.h"
#include "adanet/predict/write_predictions.h"
#include "adanet/system/files.h"
#include "adanet/system/machine.h"
#include "cli/commands.h"
#include "cli/file_format.h"
#include "cli/output.h"
#include "cli/protect_inputs.h"
#include "cli/terminal.h"

namespace adanet::cli {
namespace {

// Other programs go by the extension, and would fail on CSV under one of these.
void require_text_name(const std::filesystem::path& output) {
  const std::set<std::string> binary{".bz2", ".gz", ".npy", ".parquet", ".xlsx", ".xz", ".zip", ".zst"};
  if (const std::string extension = output.extension(); binary.contains(extension)) {
    throw InputError("predictions are plain CSV, so --output cannot end in " + extension +
                     "; name a .csv file, or leave --output out and pipe them on");
  }
}

}  // namespace

void run_predict(const PredictArguments& arguments) {
  if (const double threshold = arguments.threshold.value_or(0);
      !(threshold >= 0 && threshold <= 1)) {  // so that NaN fails too
    throw InputError("--threshold must be a probability, from 0 to 1");
  }
  require_text_name(arguments.output);
  protect_inputs(arguments.output, {arguments.table, arguments.model});
  const Model model = choose_outputs(load_model(arguments.model), {arguments.member, arguments.extras});
  std::optional<AtomicFile> file;
  if (!arguments.output.empty()) file.emplace(arguments.output);
  with_threads(available_cores(), [&] {
    const Predictor predictor(model, {.decision = {arguments.threshold}});
    const Predictor::Input input{format_of(arguments.table, arguments.model, arguments.assignments), arguments.keep};
    std::ranges::for_each(
        write_predictions(predictor, FileSource(arguments.table), input, file ? file->stream() : data_output()), warn);
  });
  if (file) file->commit();
}

}  // namespace adanet::cli
