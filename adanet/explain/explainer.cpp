#include "adanet/explain/explainer.h"

#include <algorithm>
#include <cmath>

#include "adanet/base/error.h"
#include "adanet/base/parallel.h"
#include "adanet/explain/balance.h"
#include "adanet/explain/representatives.h"
#include "adanet/explain/walk.h"
#include "adanet/model/outputs.h"

namespace adanet {
namespace {

/// What a row may take on the reference machine, within the limits below.
constexpr double microseconds_for_a_row = 50'000;
constexpr std::size_t fewest_evaluations = 1024;
constexpr std::size_t most_evaluations = 4096;
/// Against a whole background nothing else is approximate, so exact values are worth more work.
constexpr std::size_t most_evaluations_to_be_exact = 65'536;
/// A background of up to the most is used whole. Fewer than the fewest stand for a table too poorly, whatever they
/// cost.
constexpr std::size_t fewest_background_rows = 64;
constexpr std::size_t most_background_rows = 256;
/// Enough to fill several of the graph's blocks.
constexpr std::size_t evaluations_in_task = 4096;

std::vector<std::size_t> columns_read(const Model& model, std::span<const ColumnSpan> spans) {
  const std::vector<bool> is_read = features_read(model);
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < spans.size(); ++column) {
    const auto first = is_read.begin() + static_cast<std::ptrdiff_t>(spans[column].first);
    if (std::count(first, first + static_cast<std::ptrdiff_t>(spans[column].count), true) > 0)
      columns.push_back(column);
  }
  return columns;
}

std::size_t logits_in(const Model& model) {
  return model.graph.node(model.graph.network(ensemble_network).output(logits_output)).shape.size();
}

Matrix outputs_for(const Predictor& predictor, ConstView features, Deadline deadline) {
  const std::size_t block = 256 * thread_count();
  Matrix outputs(0, predictor.width());
  for (std::size_t first = 0; first < features.rows; first += block) {
    deadline.throw_if_passed();
    outputs.append(predictor.predict(features.slice(first, std::min(block, features.rows - first))));
  }
  return outputs;
}

}  // namespace

/// Compares one row with some of the background's, by predicting mixtures of their columns a block at a time.
class Explainer::Comparison {
 public:
  Comparison(const Explainer& explainer, std::span<const float> row, std::span<const float> outputs,
             std::span<const Quantity> quantities, Deadline deadline)
      : explainer_(explainer), loan_(explainer.sessions_), row_(row), outputs_(outputs), deadline_(deadline) {
    for (const Quantity& quantity : quantities) series_.push_back({explainer.reader_.settled(quantity, outputs)});
  }

  void add(std::size_t background_row) {
    const std::span<const float> other = explainer_.background_.features.row(background_row);
    std::vector<std::size_t> columns = explainer_.differing_columns(row_, other);
    CoalitionWalk walk(columns.size(), explainer_.budget_, Random().fork(background_row));
    const std::size_t first_value = visited_;

    const std::span<const float> other_outputs = explainer_.background_outputs_.row(background_row);
    std::vector<float> mixture(other.begin(), other.end());
    std::vector<bool> has_joined(columns.size());
    std::size_t members = 0;
    for (Series& series : series_) series.values.resize(visited_ + walk.steps().size() + 1);
    record(visited_++, other_outputs);
    for (const std::uint32_t player : walk.steps()) {
      has_joined[player].flip();
      has_joined[player] ? ++members : --members;
      const auto [first, count] = explainer_.spans_[columns[player]];
      std::ranges::copy((has_joined[player] ? row_ : other).subspan(first, count), &mixture[first]);
      if (members == 0 || members == columns.size()) {
        record(visited_++, members == 0 ? other_outputs : outputs_);
      } else {
        enqueue(visited_++, mixture);
      }
    }
    games_.push_back({std::move(columns), std::move(walk), first_value, explainer_.background_.shares[background_row]});
  }

  /// The part of each quantity's explanation that is due to the rows added.
  std::vector<Explanation> finish() {
    predict_queue();
    std::vector<Explanation> parts;
    for (const auto& [quantity, all_values] : series_) {
      Explanation& part = parts.emplace_back(quantity, 0, std::vector<double>(explainer_.spans_.size()));
      for (const Game& game : games_) {
        const auto values = std::span(all_values).subspan(game.first_value, game.walk.steps().size() + 1);
        const std::vector<double> gains = game.walk.shapley_values(values);
        part.base += game.share * values.front();
        for (std::size_t i = 0; i < gains.size(); ++i) part.contributions[game.columns[i]] += game.share * gains[i];
      }
    }
    return parts;
  }

 private:
  /// Against one background row. Its players are the columns.
  struct Game {
    std::vector<std::size_t> columns;
    CoalitionWalk walk;
    std::size_t first_value = 0;
    double share = 0;
  };
  /// A quantity's value at each coalition visited, game after game.
  struct Series {
    Quantity quantity;
    std::vector<double> values;
  };

  void record(std::size_t visit, std::span<const float> outputs) {
    for (Series& series : series_) series.values[visit] = explainer_.reader_.value(series.quantity, outputs);
  }

  void enqueue(std::size_t visit, std::span<const float> mixture) {
    const View block = loan_.session().features();
    std::ranges::copy(mixture, block.row(queue_.size()).begin());
    queue_.push_back(visit);
    if (queue_.size() == block.rows) predict_queue();
  }

  void predict_queue() {
    if (queue_.empty()) return;
    deadline_.throw_if_passed();
    const ConstView outputs = loan_.session().outputs(queue_.size());
    for (std::size_t i = 0; i < queue_.size(); ++i) record(queue_[i], outputs.row(i));
    queue_.clear();
  }

  const Explainer& explainer_;
  SessionPool::Loan loan_;
  std::span<const float> row_;
  std::span<const float> outputs_;
  Deadline deadline_;
  std::vector<Game> games_;
  std::vector<Series> series_;
  std::size_t visited_ = 0;
  /// The visits whose mixtures are in the session's block.
  std::vector<std::size_t> queue_;
};

Explainer::Explainer(const Model& model, Background background, const ExplainEffort& effort, Deadline deadline)
    : predictor_(model, {.adds_logits = true}),
      spans_(column_spans(model.schema.features)),
      read_columns_(columns_read(model, spans_)),
      background_(std::move(background)),
      background_outputs_(outputs_for(predictor_, background_.features, deadline)),
      reader_(predictor_.decoder(), logits_in(model), background_outputs_) {
  if (background_.rows() == 0 || effort.background_rows == 0) throw InputError("the background needs at least one row");
  const auto affordable = static_cast<std::size_t>(microseconds_for_a_row / estimate_time(model, Pace()).in_batch);
  const std::size_t least = least_evaluations();
  std::size_t evaluations = std::clamp(affordable, fewest_evaluations, most_evaluations);

  if (background_.rows() > effort.background_rows.value_or(most_background_rows)) {
    const std::size_t suited = std::clamp(evaluations / least, fewest_background_rows, most_background_rows);
    keep_representatives(effort.background_rows.value_or(suited), deadline);
  } else if (const double to_be_exact = std::ldexp(background_.rows(), static_cast<int>(read_columns_.size()));
             to_be_exact <= static_cast<double>(std::min(affordable, most_evaluations_to_be_exact))) {
    evaluations = static_cast<std::size_t>(to_be_exact);
  }
  budget_ = effort.evaluations.value_or(evaluations) / background_.rows();
  const std::size_t rows_in_task = std::max<std::size_t>(1, evaluations_in_task / std::max(budget_, least));
  tasks_in_row_ = (background_.rows() + rows_in_task - 1) / rows_in_task;
}

std::vector<std::string> Explainer::columns() const {
  std::vector<std::string> names;
  for (const ColumnSpan& span : spans_) names.push_back(predictor_.schema().features[span.first].name);
  return names;
}

// By their bits, so that two missing numbers are the same.
std::vector<std::size_t> Explainer::differing_columns(std::span<const float> one, std::span<const float> other) const {
  std::vector<std::size_t> columns = read_columns_;
  std::erase_if(columns, [&](std::size_t column) {
    const auto [first, count] = spans_[column];
    return std::ranges::equal(std::as_bytes(one.subspan(first, count)), std::as_bytes(other.subspan(first, count)));
  });
  return columns;
}

std::size_t Explainer::least_evaluations() const {
  constexpr std::size_t pairs = 256;
  Random random;
  const auto any_row = [&] { return background_.features.row(random.below(background_.rows())); };
  std::size_t differences = 0;
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    const std::span<const float> one = any_row();
    differences += differing_columns(one, any_row()).size();
  }
  return std::max<std::size_t>(1, 2 * differences / pairs);
}

// Each column counts the same. The predictions count for several, since they tell which differences matter.
void Explainer::keep_representatives(std::size_t count, Deadline deadline) {
  std::vector<Trait> traits;
  const auto add = [&](bool is_category, double weight, const auto& value_in) {
    Trait& trait = traits.emplace_back(std::vector<double>(background_.rows()), is_category, weight);
    for (std::size_t row = 0; row < background_.rows(); ++row) trait.values[row] = value_in(row);
  };
  const Schema& schema = predictor_.schema();
  for (const std::size_t column : read_columns_) {
    const ColumnSpan span = spans_[column];
    for (std::size_t feature = span.first; feature < span.first + span.count; ++feature) {
      if (schema.features[feature].part == Part::term) continue;
      add(schema.features[feature].type == ColumnType::categorical, 1 / static_cast<double>(span.count),
          [&](std::size_t row) { return background_.features(row, feature); });
    }
  }
  const std::vector<Quantity> quantities = all_quantities(schema);
  for (const Quantity& quantity : quantities) {
    add(false, std::sqrt(read_columns_.size()) / static_cast<double>(quantities.size()),
        [&](std::size_t row) { return reader_.value(quantity, background_outputs_.row(row)); });
  }
  const std::vector<Row> chosen = choose_representatives(traits, background_.shares, count, deadline);
  const std::span<const Trait> all = traits;
  background_ = {gather_rows(background_.features, chosen),
                 balanced_shares(all.first(all.size() - quantities.size()), all.last(quantities.size()),
                                 background_.shares, chosen)};
  background_outputs_ = gather_rows(background_outputs_, chosen);
}

std::size_t Explainer::rows_at_a_time() const {
  constexpr std::size_t tasks_for_a_thread = 32;
  return 1 + tasks_for_a_thread * thread_count() / tasks_in_row_;
}

// The tasks depend on the background alone, and are summed in a fixed order.
std::vector<Explanation> Explainer::explain(ConstView features, std::span<const Quantity> quantities,
                                            Deadline deadline) const {
  const Matrix outputs = outputs_for(predictor_, features, deadline);
  std::vector<std::vector<Explanation>> parts(features.rows * tasks_in_row_);
  parallel_for(parts.size(), [&](std::size_t task) {
    const std::size_t row = task / tasks_in_row_;
    Comparison comparison(*this, features.row(row), outputs.row(row), quantities, deadline);
    for (std::size_t other = task % tasks_in_row_; other < background_.rows(); other += tasks_in_row_)
      comparison.add(other);
    parts[task] = comparison.finish();
  });

  std::vector<Explanation> explanations;
  for (std::size_t first = 0; first < parts.size(); first += tasks_in_row_) {
    for (std::size_t k = 0; k < quantities.size(); ++k) {
      Explanation& sum = explanations.emplace_back(std::move(parts[first][k]));
      for (std::size_t task = first + 1; task < first + tasks_in_row_; ++task) {
        sum.base += parts[task][k].base;
        std::ranges::transform(sum.contributions, parts[task][k].contributions, sum.contributions.begin(), std::plus());
      }
    }
  }
  return explanations;
}

}  // namespace adanet
