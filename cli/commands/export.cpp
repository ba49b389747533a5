#include "adanet/export/export.h"

#include "adanet/model/model_file.h"
#include "adanet/model/outputs.h"
#include "cli/commands.h"
#include "cli/protect_inputs.h"

namespace adanet::cli {

void run_export(const ExportArguments& arguments) {
  protect_inputs(arguments.output, {arguments.model});
  export_model(choose_outputs(load_model(arguments.model), {arguments.member, arguments.extras}), arguments.output);
}

}  // namespace adanet::cli
