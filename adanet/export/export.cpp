#include "adanet/export/export.h"

#include "adanet/export/graphviz.h"
#include "adanet/export/onnx.h"
#include "adanet/model/format/safetensors.h"
#include "adanet/model/model_file.h"
#include "adanet/system/files.h"

namespace adanet {

void export_model(const Model& model, const std::filesystem::path& path) {
  const std::filesystem::path extension = path.extension();
  if (extension == ".onnx") return write_file(path, to_onnx(model));
  if (extension == ".safetensors") return write_file(path, to_safetensors(model.graph));
  if (extension == ".dot") return write_file(path, to_graphviz(model));
  if (extension == ".adanet") return save_model(model, path);
  throw InputError(path.string() + ": the name must end in .onnx, .safetensors, .dot or .adanet, to give the format");
}

}  // namespace adanet
