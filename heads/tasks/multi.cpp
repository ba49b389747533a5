#include "heads/tasks/multi.h"

#include <algorithm>
#include <array>

#include "adanet/base/columns.h"
#include "adanet/graph/op.h"
#include "adanet/graph/ops.h"

namespace adanet {

MultiHead::MultiHead(std::vector<NamedHead> heads) {
  ColumnRange logits;
  ColumnRange labels;
  for (NamedHead& named : heads) {
    logits = {logits.end(), named.head->logits_dimension()};
    labels = {labels.end(), named.targets};
    require(std::max(logits.count, labels.count) <= block_values, "a head has too many logits to be one of several");
    parts_.push_back({std::move(named), logits, labels});
  }
}

std::vector<LogitRange> MultiHead::logit_ranges() const {
  std::vector<LogitRange> ranges;
  ranges.reserve(parts_.size());
  for (const Placed& part : parts_) ranges.push_back({part.name, part.logits.first, part.logits.count});
  return ranges;
}

bool MultiHead::couples_logits() const {
  return std::ranges::any_of(parts_, [](const Placed& part) { return part.head->couples_logits(); });
}

bool MultiHead::is_quadratic() const {
  return std::ranges::all_of(parts_, [](const Placed& part) { return part.head->is_quadratic(); });
}

// A head needs its columns contiguous, so they are copied out and its derivatives copied back. The head's weight
// goes in with the rows' weights, which scales the loss and every derivative as it should.
double MultiHead::Placed::total_loss(const Examples& examples, const Derivatives& derivatives) const {
  std::array<std::array<float, block_values>, 6> buffers;  // written before they are read
  const std::size_t block = block_values / std::max(logits.count, labels.count);
  double total = 0;
  for (std::size_t first = 0; first < examples.rows(); first += block) {
    const Examples all = examples.slice(first, std::min(block, examples.rows() - first));
    const Derivatives wanted = derivatives.slice(first, all.rows());
    std::size_t used = 0;
    const auto take = [&](std::size_t columns) { return View{buffers[used++].data(), all.rows(), columns}; };
    const View own_logits = take(logits.count);
    const View own_labels = take(labels.count);
    const View weights = take(1);
    read_columns(all.logits, logits.first, own_logits);
    read_columns(all.labels, labels.first, own_labels);
    for (std::size_t row = 0; row < all.rows(); ++row) weights(row, 0) = static_cast<float>(weight) * all.weight(row);

    const auto like = [&](View whole) { return take(whole.empty() ? 0 : logits.count); };
    const Derivatives own{like(wanted.gradient), like(wanted.hessian), like(wanted.coupling)};
    std::ranges::fill(own.coupling.flat(), 0.F);
    total += head->total_loss({own_logits, own_labels, weights.flat()}, own);
    if (!own.gradient.empty()) write_columns(own.gradient, wanted.gradient, logits.first);
    if (!own.hessian.empty()) write_columns(own.hessian, wanted.hessian, logits.first);
    if (!own.coupling.empty()) write_columns(own.coupling, wanted.coupling, logits.first);
  }
  return total;
}

double MultiHead::total_loss(const Examples& examples, const Derivatives& derivatives) const {
  double total = 0;
  for (const Placed& part : parts_) total += part.total_loss(examples, derivatives);
  return total;
}

double MultiHead::reported_loss(const Examples& examples) const {
  double total = 0;
  for (const Placed& part : parts_) {
    total += part.weight * part.head->reported_loss({columns_of(examples.logits, part.logits),
                                                     columns_of(examples.labels, part.labels), examples.weights});
  }
  return total;
}

double MultiHead::loss_multiple() const {
  double sum = 0;
  for (const Placed& part : parts_) sum += part.weight * part.head->loss_multiple();
  return sum / static_cast<double>(parts_.size());
}

std::vector<float> MultiHead::constant_logits(ConstView labels, std::span<const float> weights) const {
  std::vector<float> logits;
  for (const Placed& part : parts_) {
    std::ranges::copy(part.head->constant_logits(columns_of(labels, part.labels), weights), back_inserter(logits));
  }
  return logits;
}

std::vector<Link> MultiHead::links() const {
  std::vector<Link> all;
  for (const Placed& part : parts_) std::ranges::copy(part.head->links(), back_inserter(all));
  return all.size() == logits_dimension() ? all : std::vector<Link>();
}

Matrix MultiHead::outcomes(ConstView labels) const {
  Matrix all(labels.rows, logits_dimension());
  for (const Placed& part : parts_) {
    write_columns(part.head->outcomes(columns_of(labels, part.labels)), all, part.logits.first);
  }
  return all;
}

Value MultiHead::predictions(Value logits) const {
  std::vector<Value> each;
  each.reserve(parts_.size());
  for (const Placed& part : parts_) each.push_back(part.head->predictions(columns_of(logits, part.logits)));
  return concat(each);
}

Value MultiHead::logits_from_unscaled(Value output) const {
  std::vector<Value> each;
  each.reserve(parts_.size());
  for (const Placed& part : parts_) each.push_back(part.head->logits_from_unscaled(columns_of(output, part.logits)));
  return concat(each);
}

void MultiHead::add_task_metrics(MetricSet& metrics) const {
  for (const Placed& part : parts_) {
    metrics.add(
        on_columns(std::make_unique<MetricSet>(part.head->metrics()), {part.logits, part.labels}, '/' + part.name));
  }
}

}  // namespace adanet
