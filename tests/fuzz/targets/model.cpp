#include <zlib.h>

#include <cstring>
#include <limits>

#include "adanet/base/error.h"
#include "adanet/export/graphviz.h"
#include "adanet/export/onnx.h"
#include "adanet/model/format/safetensors.h"
#include "adanet/model/inspect.h"
#include "adanet/model/model_file.h"
#include "adanet/predict/interval_predictor.h"
#include "adanet/serving/model.h"
#include "adanet/system/files.h"
#include "tests/fuzz/targets.h"
#include "tests/support/models.h"

namespace adanet::testing {
namespace {

// The offsets are those of docs/model-file.md.
std::string resealed(std::string bytes) {
  constexpr std::size_t payload = 24;
  if (bytes.size() < payload) return bytes;
  const std::uint64_t length = bytes.size() - payload;
  const std::uint32_t checksum = crc32_z(0, reinterpret_cast<const Bytef*>(&bytes[payload]), length);
  std::memcpy(&bytes[12], &checksum, sizeof checksum);
  std::memcpy(&bytes[16], &length, sizeof length);
  return bytes;
}

void predict_odd_rows(const serving::Model& model) {
  std::vector<double> results(model.outputs().size());
  for (const serving::Cell cell :
       {serving::Cell{nullptr, std::numeric_limits<double>::quiet_NaN()}, {nullptr, 1}, {nullptr, -1e30}, {"red", 0}}) {
    try {
      model.predict(std::vector(model.columns().size(), cell), results);
    } catch (const InputError&) {
      continue;  // no cell suits every kind of column
    }
  }
}

}  // namespace

bool use_model(const std::string& path) {
  const std::string bytes = resealed(read_file(path));
  bool loaded = false;
  try {
    const Model model = parse_model(bytes);
    loaded = true;
    const Matrix rows(3, model.schema.features.size());
    const Matrix predictions = graph_predictions(model, rows);
    if (model.intervals) IntervalPredictor(model, 0.5).predict(rows, predictions);
    predict_odd_rows(serving::Model::parse(bytes));
    inspect(model);
    to_graphviz(model);
    to_safetensors(model.graph);
    to_onnx(model);
    return true;
  } catch (const InputError&) {
    return loaded;  // ONNX refuses some sound models
  }
}

}  // namespace adanet::testing
