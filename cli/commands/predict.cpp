#include <algorithm>

#include "adanet/data/arrow/arrow_writer.h"
#include "adanet/data/csv/csv_writer.h"
#include "adanet/data/read/arrow_file.h"
#include "adanet/data/read/file_source.h"
#include "adanet/machine/machine.h"
#include "adanet/machine/threads.h"
#include "adanet/model/model_file.h"
#include "adanet/model/outputs.h"
#include "adanet/stream/write_predictions.h"
#include "adanet/system/files.h"
#include "cli/commands.h"
#include "cli/file_format.h"
#include "cli/output.h"
#include "cli/protect_inputs.h"
#include "cli/terminal.h"

namespace adanet::cli {
namespace {

// Other programs go by the extension, and would fail on CSV under one of these.
void refuse_other_extensions(const std::filesystem::path& output) {
  if (promises_other_than_csv(output) && !arrow_format_named(output)) {
    throw InputError("predictions are plain CSV, Parquet or Feather, so --output cannot end in " +
                     output.extension().string() + "; name such a file, or leave --output out and pipe them on");
  }
}

/// The kept columns in their own types, if the table has types and can be read twice.
std::optional<ArrowStream> typed_columns(const std::filesystem::path& table, std::span<const std::string> kept) {
  if (std::error_code ignored; kept.empty() || !std::filesystem::is_regular_file(table, ignored)) return std::nullopt;
  ByteSource bytes(table);
  const std::optional<ArrowFormat> format = arrow_format_of(bytes);
  if (!format) return std::nullopt;
  try {
    return read_arrow_stream(std::move(bytes), *format, kept);
  } catch (const InputError&) {
    return std::nullopt;  // Reading them as text also finds a name in another case, or else says what is wrong.
  }
}

/// Writes the predictions for the command's table.
using Predicting = std::function<Notices(const Predictor::Input&, TableWriter&)>;

Notices write_typed(const Predicting& predict, const PredictArguments& arguments, Predictor::Input input,
                    ArrowFormat format, std::ostream& output) {
  const ArrowLibrary& library = arrow_library_for(arguments.output, format);
  std::vector<ArrowStream> parts;
  if (std::optional<ArrowStream> kept = typed_columns(arguments.table, input.kept_columns)) {
    parts.push_back(std::move(*kept));
    input.kept_columns.clear();
  }
  ArrowWriter writer;
  Notices notices = predict(input, writer);
  parts.push_back(std::move(writer).finish());
  output << library.write(std::move(parts), format);
  return notices;
}

Notices write_to(std::ostream& output, const Predicting& predict, const PredictArguments& arguments) {
  const Predictor::Input input{format_of(arguments.table, arguments.model, arguments.assignments), arguments.keep};
  if (const auto format = arrow_format_named(arguments.output))
    return write_typed(predict, arguments, input, *format, output);
  CsvWriter writer(output);
  return predict(input, writer);
}

}  // namespace

void run_predict(const PredictArguments& arguments) {
  if (const double threshold = arguments.threshold.value_or(0);
      !(threshold >= 0 && threshold <= 1)) {  // so that NaN fails too
    throw InputError("--threshold must be a probability, from 0 to 1");
  }
  if (arguments.interval && !arguments.member.empty())
    throw InputError("--interval cannot go with --member, since only the whole ensemble's errors are known");
  refuse_other_extensions(arguments.output);
  protect_inputs(arguments.output, {arguments.table, arguments.model});
  Model model = choose_outputs(load_model(arguments.model), {arguments.member, arguments.extras});
  if (arguments.threshold) set_threshold(model.schema, *arguments.threshold);
  const auto intervals = arguments.interval ? std::make_unique<IntervalPredictor>(model, *arguments.interval) : nullptr;
  std::optional<AtomicFile> file;
  if (!arguments.output.empty()) file.emplace(arguments.output);
  keep_free_memory();
  with_threads(threads_to_use(arguments.threads), [&] {
    const Predictor predictor(model);
    const Predicting predict = [&](const Predictor::Input& input, TableWriter& writer) {
      return write_predictions(predictor, FileSource(arguments.table), input, writer, intervals.get());
    };
    std::ranges::for_each(write_to(file ? file->stream() : data_output(), predict, arguments), warn);
  });
  if (file) file->commit();
}

}  // namespace adanet::cli
