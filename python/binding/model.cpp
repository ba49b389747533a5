#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "adanet/model/model_file.h"
#include "host/fitted_model.h"
#include "python/binding/bindings.h"
#include "python/binding/conversions.h"

namespace adanet::python {
namespace {

using namespace nb::literals;
using host::FittedModel;
using Names = std::vector<std::string>;

std::pair<Doubles, nb::typed<nb::list, nb::str>> predict_frame(const FittedModel& model, const host::Frame& frame,
                                                               host::Answer answer,
                                                               std::optional<std::size_t> threads) {
  auto [answers, warnings] = without_gil([&] { return model.predict(frame, answer, threads, check_signals); });
  return {array_of(std::move(answers)), list_of(warnings)};
}

std::pair<Doubles, nb::typed<nb::list, nb::str>> predict_interval(const FittedModel& model, const host::Frame& frame,
                                                                  double level, std::optional<std::size_t> threads) {
  auto [bounds, warnings] = without_gil([&] { return model.predict_interval(frame, level, threads, check_signals); });
  return {array_of(std::move(bounds)), list_of(warnings)};
}

template <class Number>
std::optional<host::Grid> predict_rows(const FittedModel& model, const nb::ndarray<nb::ro>& array,
                                       host::Answer answer) {
  const auto* const first = static_cast<const Number*>(array.data());
  if (reinterpret_cast<std::uintptr_t>(first) % alignof(Number) != 0) return std::nullopt;
  const host::NumberRows<Number> rows{first, array.shape(0), array.shape(1), array.stride(0), array.stride(1)};
  return without_gil([&] { return model.predict_quickly(rows, answer); });
}

std::optional<Doubles> predict_quickly(const FittedModel& model, nb::handle rows, host::Answer answer) {
  nb::ndarray<nb::ro> array;
  if (!nb::try_cast(rows, array, false) || array.ndim() != 2) return std::nullopt;
  std::optional<host::Grid> answers;
  if (array.dtype() == nb::dtype<double>()) answers = predict_rows<double>(model, array, answer);
  if (array.dtype() == nb::dtype<float>()) answers = predict_rows<float>(model, array, answer);
  return answers ? std::optional(array_of(std::move(*answers))) : std::nullopt;
}

std::pair<FittedModel, nb::typed<nb::list, nb::str>> compact(const FittedModel& model, const host::Frame& frame,
                                                             double seconds, std::optional<double> max_microseconds,
                                                             std::uint64_t seed, std::optional<std::size_t> threads) {
  auto [small, warnings] =
      without_gil([&] { return model.compact(frame, {seconds, max_microseconds, seed, threads}, check_signals); });
  return {std::move(small), list_of(warnings)};
}

void save(const FittedModel& model, const std::filesystem::path& path, nb::handle labels) {
  without_gil([&, note = setting_of(labels)] { model.save(path, note); });
}

void export_to(const FittedModel& model, const std::filesystem::path& path, const std::string& member,
               const Names& extras, nb::handle labels) {
  without_gil([&, note = setting_of(labels)] { model.export_to(path, {member, extras}, note); });
}

std::vector<std::size_t> image_of(const FittedModel& model) {
  const std::optional<ImageShape>& image = model.model().schema.image;
  return image ? std::vector{image->height, image->width, image->channels} : std::vector<std::size_t>();
}

std::pair<nb::bytes, Names> pickled(const FittedModel& model) {
  const std::string bytes = without_gil([&] { return serialize_model(model.model()); });
  return {nb::bytes(bytes.data(), bytes.size()), model.inputs()};
}

void unpickle(FittedModel& model, const std::pair<nb::bytes, Names>& state) {
  const std::string_view bytes(state.first.c_str(), state.first.size());
  without_gil([&] { new (&model) FittedModel(parse_model(bytes), state.second); });
}

}  // namespace

void bind_model(nb::module_& module) {
  nb::enum_<host::Answer>(module, "Answer")
      .value("decision", host::Answer::decision)
      .value("probabilities", host::Answer::probabilities);
  nb::class_<FittedModel>(module, "FittedModel")
      .def_static(
          "load", [](const std::filesystem::path& path) { return FittedModel(load_model(path), std::nullopt); },
          "path"_a, nb::call_guard<nb::gil_scoped_release>())
      .def("inputs", &FittedModel::inputs)
      .def("is_positional", &FittedModel::is_positional)
      .def("image", image_of)
      .def("targets", [](const FittedModel& self) { return object_of(self.targets()); })
      .def("leaderboard", [](const FittedModel& self) { return object_of(self.leaderboard()); })
      .def(
          "described",
          [](const FittedModel& self, const std::string& key) { return object_of(self.model().description[key]); },
          "key"_a)
      .def("predict", predict_frame, "frame"_a, "answer"_a, "threads"_a.none())
      .def("predict_interval", predict_interval, "frame"_a, "level"_a, "threads"_a.none())
      .def("predict_quickly", predict_quickly, "rows"_a, "answer"_a)
      .def("compact", compact, "frame"_a, "seconds"_a, "max_microseconds"_a.none(), "seed"_a, "threads"_a.none())
      .def("costs", [](const FittedModel& self) { return object_of(self.costs()); })
      .def("save", save, "path"_a, "labels"_a.none())
      .def("export", export_to, "path"_a, "member"_a, "extras"_a, "labels"_a.none())
      .def("__getstate__", pickled)
      .def("__setstate__", unpickle, "state"_a);
}

}  // namespace adanet::python
