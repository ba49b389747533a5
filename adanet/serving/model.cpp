#include "adanet/serving/model.h"

#include <fmt/format.h>

#include <list>
#include <mutex>

#include "adanet/base/denormals.h"
#include "adanet/data/encode/cell_encoder.h"
#include "adanet/data/files/text_source.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/graph/execution/serving_graph.h"
#include "adanet/graph/executor.h"
#include "adanet/model/model_file.h"
#include "adanet/model/outputs.h"
#include "adanet/predict/prediction_columns.h"
#include "adanet/text/unicode.h"

namespace adanet::serving {
namespace {

adanet_kind kind_of(const Feature& feature) {
  if (feature.type == ColumnType::categorical) return ADANET_CATEGORY;
  if (feature.part == Part::whole) return ADANET_NUMBER;
  if (feature.part == Part::clock) return ADANET_TIME;
  return is_of_text(feature.part) ? ADANET_TEXT : ADANET_DATE;
}

void encode_cell(const CellEncoder& encoder, const Cell& cell, std::span<float> features) {
  if (cell.text == nullptr) {
    encoder.encode(cell.number, features);
  } else if (const std::string_view text = cell.text; is_ascii(text) || is_utf8(text)) {
    encoder.encode(text, features);
  } else {
    encoder.encode(as_utf8(text), features);
  }
}

/// What one call needs to itself.
struct Workspace {
  explicit Workspace(const ServingGraph& served, std::size_t width)
      : features(block_rows(served.graph, served.output), width),
        executor(Executor::for_prediction(served.graph, {&served.output, 1}, features.rows())),
        input(executor.find_input(features_input)) {}

  Matrix features;
  Executor executor;
  std::optional<NodeId> input;
};

}  // namespace

class Model::Engine {
 public:
  explicit Engine(const adanet::Model& model)
      : schema_(model.schema), served_(model.graph, ServedOutputs(model).nodes) {
    for (const CellEncoder& encoder : encoders_)
      columns.push_back({encoder.feature().name, kind_of(encoder.feature())});
    for (std::size_t k = 0; k < schema_.targets.size(); ++k) {
      const Target& target = schema_.targets[k];
      if (target.classes.empty()) outputs.push_back({prediction_name(schema_, k)});
      for (const std::string& label : target.classes) outputs.push_back({probability_name(schema_, k, label), label});
      sources_.resize(outputs.size(), target.classes.empty() ? &target : nullptr);
    }
    for (std::string& name : extra_columns(model)) outputs.push_back({std::move(name)});
    sources_.resize(outputs.size());
    idle_.emplace_back(served_, schema_.features.size());
  }

  void predict(std::span<const Cell> cells, std::span<double> results) {
    const std::size_t rows = cells.size() / columns.size();
    if (cells.size() != rows * columns.size() || results.size() != rows * outputs.size()) {
      throw InputError(fmt::format("each row has {} cells and {} results, but there are {} cells and {} results",
                                   columns.size(), outputs.size(), cells.size(), results.size()));
    }
    Loan loan(*this);
    auto& [features, executor, input] = loan.workspace();
    auto result = results.begin();
    for (std::size_t first = 0; first < rows; first += features.rows()) {
      const View block = features.view().slice(0, std::min(features.rows(), rows - first));
      encode(cells.subspan(first * columns.size()), first, block);
      if (input) executor.bind(*input, block);
      const FlushDenormals flush;
      executor.forward(block.rows);
      const float* value = executor.value(served_.output).data;
      for (std::size_t row = 0; row < block.rows; ++row) {
        for (const Target* target : sources_) *result++ = target == nullptr ? *value++ : target->number_of(*value++);
      }
    }
  }

  std::vector<InputColumn> columns;
  std::vector<Output> outputs;

 private:
  /// A workspace that is out of the idle list while this lives. Splicing lists allocates nothing.
  class Loan {
   public:
    explicit Loan(Engine& engine) : engine_(engine) {
      if (const std::scoped_lock lock(engine.mutex_); !engine.idle_.empty()) {
        held_.splice(held_.begin(), engine.idle_, engine.idle_.begin());
      }
      if (held_.empty()) held_.emplace_back(engine.served_, engine.schema_.features.size());
    }
    ~Loan() {
      const std::scoped_lock lock(engine_.mutex_);
      engine_.idle_.splice(engine_.idle_.begin(), held_);
    }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;

    Workspace& workspace() { return held_.front(); }

   private:
    Engine& engine_;
    std::list<Workspace> held_;
  };

  void encode(std::span<const Cell> cells, std::size_t first_row, View features) const {
    auto cell = cells.begin();
    for (std::size_t row = 0; row < features.rows; ++row) {
      try {
        float* next = features.row(row).data();
        for (const CellEncoder& encoder : encoders_) {
          const std::span own(next, encoder.width());
          encode_cell(encoder, *cell, own);
          next += own.size();
          ++cell;
        }
      } catch (const InputError& error) {
        throw InputError(fmt::format("the row at index {}: {}", first_row + row, error.what()));
      }
    }
  }

  Schema schema_;
  ServingGraph served_;
  std::vector<CellEncoder> encoders_ = cell_encoders(schema_);
  /// For each output, the target whose number it is, or null.
  std::vector<const Target*> sources_;
  std::mutex mutex_;
  std::list<Workspace> idle_;
};

Model Model::load(const std::filesystem::path& path) { return Model(std::make_shared<Engine>(load_model(path))); }
Model Model::parse(std::string_view bytes) { return Model(std::make_shared<Engine>(parse_model(bytes))); }

const std::vector<InputColumn>& Model::columns() const { return engine_->columns; }
const std::vector<Output>& Model::outputs() const { return engine_->outputs; }
void Model::predict(std::span<const Cell> cells, std::span<double> results) const { engine_->predict(cells, results); }

}  // namespace adanet::serving
