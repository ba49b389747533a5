#include "subnetworks/bases/penalized_fit.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "adanet/base/archive.h"
#include "adanet/graph/layers.h"
#include "adanet/kernels/arithmetic.h"
#include "subnetworks/bases/curvature.h"

namespace adanet {
namespace {

constexpr double first_precision = 20;
/// A text's vector has length 1 over all its terms, so their weights are large.
constexpr double first_precision_of_text = 0.1;

class PenalizedFit final : public TrainOp {
 public:
  PenalizedFit(const TrainContext& context, Value basis, std::vector<BasisTerm> terms, double pooling)
      : context_(context),
        lists_(term_lists(context.schema())),
        terms_(std::move(terms)),
        pooling_(pooling),
        design_(context, basis, lists_),
        labels_(gather_labels(context.problem().data, context.fold().training)),
        weights_(design_.columns(), context.logits_dimension()),
        precisions_(terms_.size(), first_precision),
        stiffness_(design_.columns()) {
    terms_.push_back({1, BasisTerm::Kind::bias});
    precisions_.push_back(0);
    for (const TermList& list : lists_) terms_.push_back({list.vocabulary + 1, BasisTerm::Kind::text});
    precisions_.resize(terms_.size(), first_precision_of_text);
    std::ranges::copy(context.constant_logits(), weights_.row(basis.width()).begin());
    // Weights count against each other, and not against the priors.
    const double total = std::accumulate(labels_.weights.begin(), labels_.weights.end(), 0.0);
    if (total > 0) kernels::scale(static_cast<float>(rows() / total), labels_.weights, labels_.weights);
  }

  double step(const Progress& /*progress*/) override {
    Matrix gradients(design_.rows(), weights_.columns());
    Matrix hessians = gradients;
    const double loss = loss_at(weights_, {.gradient = gradients, .hessian = hessians});
    if (!std::isfinite(loss)) return loss;
    // The training loss is too low by the share of the rows that the weights have used up.
    const double unused = std::max(1 - determined_ / (rows() * static_cast<double>(weights_.columns())), 0.1);
    const double dispersion = std::max(context_.head().dispersion(loss / rows() / unused), least_dispersion);
    Matrix slopes = design_.transposed_times(gradients);
    for_each_column([&](std::size_t term, std::size_t column) {
      stiffness_[column] = static_cast<float>(dispersion * precisions_[term]);
      kernels::add_scaled(stiffness_[column], weights_.row(column), slopes.row(column));
    });

    const Curvature curvature(design_, hessians, stiffness_, context_.job().deadline);
    const double fall = descend(curvature.solve(slopes), loss);
    const std::vector<double> determined = curvature.determined();
    const double earlier = std::exchange(determined_, std::accumulate(determined.begin(), determined.end(), 0.0));
    has_settled_ = fall < settled_fall * dispersion && std::abs(determined_ - earlier) < settled_share * determined_;
    update_priors(determined);
    publish();
    return loss / rows();
  }

  bool exhausted() const override { return has_settled_; }
  void save() override { saved_ = weights_; }
  void restore() override {
    weights_ = saved_;
    publish();
  }

  bool archive(Archive& state) override {
    state.field("weights", weights_).field("saved", saved_).field("precisions", precisions_);
    state.field("determined", determined_);
    publish();
    return true;
  }

 private:
  static constexpr double least_dispersion = 1e-6;
  // A step that gains under this much log-likelihood, and hardly changes what the rows determine, is the last.
  static constexpr double settled_fall = 0.3;
  static constexpr double settled_share = 0.02;

  double rows() const { return static_cast<double>(design_.rows()); }

  template <class Visit>
  void for_each_column(const Visit& visit) const {
    for (std::size_t term = 0, column = 0; term < terms_.size(); ++term) {
      for (std::size_t i = 0; i < terms_[term].width; ++i) visit(term, column++);
    }
  }

  double loss_at(const Matrix& weights, const Derivatives& derivatives) const {
    return context_.head().total_loss({design_.times(weights), labels_.values, labels_.weights}, derivatives);
  }

  double penalty_at(const Matrix& weights) const {
    double sum = 0;
    for (std::size_t i = 0; i < weights.rows(); ++i)
      sum += stiffness_[i] * kernels::dot(weights.row(i), weights.row(i));
    return sum / 2;
  }

  /// Halves the step while that does better. Returns by how much the objective fell.
  double descend(const Matrix& uphill, double loss) {
    constexpr int most_halvings = 8;
    const Matrix start = weights_;
    const double before = loss + penalty_at(start);
    double lowest = before;
    for (int halvings = 0; halvings <= most_halvings; ++halvings) {
      Matrix tried = start;
      kernels::add_scaled(std::ldexp(-1.F, -halvings), uphill.flat(), tried.flat());
      if (const double objective = loss_at(tried, {}) + penalty_at(tried); objective < lowest) {
        lowest = objective;
        weights_ = std::move(tried);
      } else if (lowest < before) {
        break;
      }
    }
    return before - lowest;
  }

  // Terms can nearly always separate the classes. The likeliest weights are then far smaller than typical ones, and the
  // evidence at them would ask for much too narrow a prior.
  bool learns_prior(const BasisTerm& term) const {
    return term.kind == BasisTerm::Kind::text ? context_.head().is_quadratic() : term.kind != BasisTerm::Kind::bias;
  }

  void update_priors(std::span<const double> determined) {
    constexpr double least_precision = 1e-3;
    constexpr double most_precision = 1e6;
    struct Evidence {
      double determined = 0;
      double squares = 0;
    };
    std::vector<Evidence> own(terms_.size());
    std::map<BasisTerm::Kind, Evidence> pooled;
    for_each_column([&](std::size_t term, std::size_t column) {
      // Each kind starts with a trace of the first prior, so that it never divides by zero.
      Evidence& of_kind = pooled.try_emplace(terms_[term].kind, 0.1, 0.1 / first_precision).first->second;
      for (Evidence* evidence : {&own[term], &of_kind}) {
        evidence->determined += determined[column];
        evidence->squares += kernels::dot(weights_.row(column), weights_.row(column));
      }
    });
    for (std::size_t term = 0; term < terms_.size(); ++term) {
      if (terms_[term].width == 0 || !learns_prior(terms_[term])) continue;
      const Evidence& of_kind = pooled.at(terms_[term].kind);
      const double usual_variance = of_kind.squares / std::max(of_kind.determined, 0.1);
      const double precision = (own[term].determined + pooling_) / (own[term].squares + pooling_ * usual_variance);
      precisions_[term] = std::clamp(precision, least_precision, most_precision);
    }
  }

  /// Gives the graph the weights, for a basis that is not centred.
  void publish() const {
    std::span<const float> rest = weights_.flat();
    const auto fill = [&](const std::string& path) -> Floats& {
      Floats& values = *context_.graph().parameter(context_.graph().find(path).id()).values;
      std::copy_n(rest.begin(), values.size(), values.begin());
      rest = rest.subspan(values.size());
      return values;
    };
    fill("output/weights");
    Floats& bias = fill("output/bias");
    for (const TermList& list : lists_) fill(term_table_path(list));
    for (std::size_t i = 0; i < design_.means().size(); ++i)
      kernels::add_scaled(-design_.means()[i], weights_.row(i), bias);
  }

  TrainContext context_;
  std::vector<TermList> lists_;
  std::vector<BasisTerm> terms_;
  double pooling_;
  Design design_;
  Labels labels_;
  /// A row for each column of the design.
  Matrix weights_;
  Matrix saved_;
  /// Of each term's prior.
  std::vector<double> precisions_;
  /// For each column, its term's precision in the units of the loss.
  std::vector<float> stiffness_;
  /// How many of all the weights the rows determine.
  double determined_ = 0;
  bool has_settled_ = false;
};

}  // namespace

Value linear_in(Value basis, const BuildContext& context) {
  Value logits = dense(basis, context.logits_dimension(), "output", {.zero = true, .bias = context.constant_logits()});
  for (const TermList& list : term_lists(context.schema()))
    logits = logits + embed_terms(context, list, logits.width(), 0);
  return logits;
}

std::unique_ptr<TrainOp> penalized_fit(const TrainContext& context, Value basis, std::vector<BasisTerm> terms,
                                       double pooling) {
  return std::make_unique<PenalizedFit>(context, basis, std::move(terms), pooling);
}

double penalized_fit_bytes(const Problem& problem, double basis_width) {
  const auto rows = static_cast<double>(problem.splits.job_rows());
  const auto logits = static_cast<double>(problem.head->logits_dimension());
  double floats = rows * (basis_width + 4 * logits) + basis_width * basis_width * (2 * logits + 1);
  for (const TermList& list : term_lists(problem.schema))
    floats += 2 * rows * list.count + 12 * logits * static_cast<double>(list.vocabulary);
  return floats * sizeof(float);
}

}  // namespace adanet
