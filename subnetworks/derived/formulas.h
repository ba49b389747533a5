#pragma once

#include <array>
#include <optional>
#include <vector>

#include "adanet/data/schema.h"
#include "adanet/graph/graph.h"
#include "adanet/kernels/elementwise.h"

namespace adanet::derived {

/// A numeric feature, or its mean within the row's level of a category.
struct Operand {
  std::int32_t number = 0;
  std::optional<std::int32_t> category;
  /// For each of the category's codes.
  std::vector<float> means;
};

/// Two or three operands, joined from left to right.
struct Formula {
  struct Term {
    /// One of the four of arithmetic.
    kernels::Arithmetic operation = kernels::Arithmetic::add;
    std::int32_t operand = 0;

    auto operator<=>(const Term&) const = default;
  };

  std::int32_t first = 0;
  Term second;
  std::optional<Term> third;

  auto operator<=>(const Formula&) const = default;
};

/// Formulas, and the operands that they refer to by position.
struct Formulas {
  std::vector<Operand> operands;
  std::vector<Formula> formulas;

  /// A column for each of the first `count`, which is at least 1. A result that is not finite is missing.
  Value compute(Value features, std::size_t count) const;
  /// Such as "(rooms / households) − age".
  std::string describe(const Formula& formula, const Schema& schema) const;
};

/// What a derived feature's name calls one of the schema's.
std::string name_in_formulas(const Feature& feature);

}  // namespace adanet::derived
