#include "adanet/serving/model.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/base/error.h"
#include "adanet/data/encode/cell_encoder.h"
#include "adanet/model/model_file.h"
#include "adanet/model/outputs.h"
#include "adanet/predict/output_names.h"
#include "adanet/predict/predictor.h"
#include "adanet/predict/session_pool.h"
#include "adanet/text/text.h"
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
  } else if (const std::string_view text = cell.text; is_utf8(text)) {
    encoder.encode(text, features);
  } else {
    throw InputError(fmt::format("column {} has text that is not UTF-8", in_quotes(encoder.feature().name)));
  }
}

}  // namespace

class Model::Engine {
 public:
  explicit Engine(const adanet::Model& model) : predictor_(model) {
    const std::vector<bool> is_read = features_read(model);
    std::size_t first = 0;
    for (const CellEncoder& encoder : encoders_) {
      const auto own = is_read.begin() + static_cast<std::ptrdiff_t>(first);
      if (std::count(own, own + std::ssize(encoder.features()), true) > 0)
        read_columns_.push_back({&encoder, columns.size(), first});
      first += encoder.width();
      columns.push_back({encoder.feature().name, kind_of(encoder.feature())});
    }
    const Schema& schema = predictor_.schema();
    for (std::size_t k = 0; k < schema.targets.size(); ++k) {
      const Target& target = schema.targets[k];
      if (target.classes.empty()) outputs.push_back({prediction_name(schema, k)});
      for (const std::string& label : target.classes) outputs.push_back({probability_name(schema, k, label), label});
    }
    for (const std::string& name : predictor_.extras()) outputs.push_back({name});
  }

  void predict(std::span<const Cell> cells, std::span<double> results) {
    const std::size_t rows = cells.size() / columns.size();
    if (cells.size() != rows * columns.size() || results.size() != rows * outputs.size()) {
      throw InputError(fmt::format("each row has {} cells and {} results, but there are {} cells and {} results",
                                   columns.size(), outputs.size(), cells.size(), results.size()));
    }
    SessionPool::Loan loan(sessions_);
    const View block = loan.session().features();
    for (std::size_t first = 0; first < rows; first += block.rows) {
      const std::size_t count = std::min(block.rows, rows - first);
      encode(cells.subspan(first * columns.size()), first, block.slice(0, count));
      loan.session().predict(count, results.subspan(first * outputs.size()));
    }
  }

  const Predictor& predictor() const { return predictor_; }

  std::vector<InputColumn> columns;
  std::vector<Output> outputs;

 private:
  struct ReadColumn {
    const CellEncoder* encoder = nullptr;
    std::size_t cell = 0;
    std::size_t first_feature = 0;
  };

  void encode(std::span<const Cell> cells, std::size_t first_row, View features) const {
    for (std::size_t row = 0; row < features.rows; ++row) {
      try {
        const std::span own_cells = cells.subspan(row * columns.size());
        for (const auto& [encoder, cell, first_feature] : read_columns_)
          encode_cell(*encoder, own_cells[cell], features.row(row).subspan(first_feature, encoder->width()));
      } catch (const InputError& error) {
        throw InputError(fmt::format("the row at index {}: {}", first_row + row, error.what()));
      }
    }
  }

  Predictor predictor_;
  std::vector<CellEncoder> encoders_ = cell_encoders(predictor_.schema());
  /// Those that the outputs depend on. The others cost nothing.
  std::vector<ReadColumn> read_columns_;
  SessionPool sessions_{predictor_};
};

Model Model::load(const std::filesystem::path& path) { return Model(std::make_shared<Engine>(load_model(path))); }
Model Model::parse(std::string_view bytes) { return Model(std::make_shared<Engine>(parse_model(bytes))); }

const std::vector<InputColumn>& Model::columns() const { return engine_->columns; }
const std::vector<Output>& Model::outputs() const { return engine_->outputs; }
void Model::predict(std::span<const Cell> cells, std::span<double> results) const { engine_->predict(cells, results); }

std::size_t Model::target_count() const { return engine_->predictor().schema().targets.size(); }

const std::string* Model::predicted_class(std::span<const double> row_results, std::size_t target) const {
  if (target >= target_count() || row_results.size() != outputs().size()) {
    throw InputError(fmt::format("the model has {} and {} for each row", counted(target_count(), "target"),
                                 counted(outputs().size(), "result")));
  }
  const std::vector<std::string>& classes = engine_->predictor().schema().targets[target].classes;
  return classes.empty() ? nullptr : &classes[engine_->predictor().decoder().class_of(row_results, target)];
}

}  // namespace adanet::serving
