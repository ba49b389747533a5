#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "host/explainer.h"
#include "host/importance.h"
#include "python/binding/bindings.h"
#include "python/binding/conversions.h"

namespace adanet::python {
namespace {

using namespace nb::literals;
using host::FrameExplainer;
using Count = std::optional<std::size_t>;

void make_explainer(FrameExplainer* self, const host::FittedModel& model,
                    decltype(FrameExplainer::Order::background) background, Count background_rows, Count evaluations,
                    std::string advice, Count threads) {
  const FrameExplainer::Order order{std::move(background), {background_rows, evaluations}, std::move(advice)};
  without_gil([&] { new (self) FrameExplainer(model, order, threads, check_signals); });
}

std::pair<Doubles, nb::typed<nb::list, nb::str>> explain_frame(
    const FrameExplainer& explainer, const host::Frame& frame, const std::vector<std::string>& columns,
    const std::vector<std::pair<std::size_t, Count>>& targets_and_classes, Count threads) {
  std::vector<Quantity> quantities;
  for (const auto& [target, of_class] : targets_and_classes) quantities.push_back({target, of_class});
  auto [grid, warnings] =
      without_gil([&] { return explainer.explain(frame, columns, quantities, threads, check_signals); });
  return {array_of(std::move(grid)), list_of(warnings)};
}

std::pair<nb::any, nb::typed<nb::list, nb::str>> measure_importance(const host::FittedModel& model,
                                                                    const host::Frame& frame,
                                                                    const host::SearchOrder& order, std::uint64_t seed,
                                                                    Count threads) {
  const auto [described, warnings] =
      without_gil([&] { return host::measure_importance(model, frame, order, seed, threads, check_signals); });
  return {object_of(described), list_of(warnings)};
}

}  // namespace

void bind_explaining(nb::module_& module) {
  nb::class_<Background>(module, "Background").def("rows", &Background::rows);
  nb::class_<FrameExplainer>(module, "Explainer")
      .def("__init__", make_explainer, "model"_a, "background"_a, "background_rows"_a.none(), "evaluations"_a.none(),
           "advice"_a, "threads"_a.none())
      .def("warnings", [](const FrameExplainer& self) { return list_of(self.warnings()); })
      .def("explain", explain_frame, "frame"_a, "columns"_a, "quantities"_a, "threads"_a.none());
  module.def("measure_importance", measure_importance, "model"_a, "frame"_a, "order"_a, "seed"_a, "threads"_a.none());
}

}  // namespace adanet::python
