#include "host/search.h"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "estimator/spec/spec_file.h"
#include "host/fitted_model.h"
#include "python/binding/bindings.h"
#include "python/binding/conversions.h"

namespace adanet::python {
namespace {

using namespace nb::literals;
using host::SearchOrder;
using host::SearchOutcome;

/// A Python function that the library may copy, call and drop without the GIL.
std::shared_ptr<nb::object> shared(nb::object function) {
  return {new nb::object(std::move(function)), [](nb::object* kept) {
            const nb::gil_scoped_acquire gil;
            delete kept;
          }};
}

void add_metric(SearchOrder& order, std::string type, std::string name, Direction better, host::Answer wants,
                nb::object score) {
  const auto call = [function = shared(std::move(score))](host::ScoredRows rows) {
    const nb::gil_scoped_acquire gil;
    const std::size_t count = rows.weights.size();
    return nb::cast<double>((*function)(object_of(rows.targets), array_of(std::move(rows.labels)),
                                        array_of(std::move(rows.answers)),
                                        array_of({count, 1, std::move(rows.weights)})));
  };
  order.callbacks.metrics.push_back({std::move(type), std::move(name), better, wants, call});
}

void add_generator(SearchOrder& order, std::string type, nb::object generate) {
  const auto call = [function = shared(std::move(generate))](const Setting& reports) {
    const nb::gil_scoped_acquire gil;
    return setting_of((*function)(object_of(reports)));
  };
  order.callbacks.generators.push_back({std::move(type), call});
}

void bind_order(nb::module_& module) {
  nb::enum_<Direction>(module, "Direction")
      .value("lower", Direction::lower)
      .value("higher", Direction::higher)
      .value("neither", Direction::neither);
  nb::class_<SearchOrder>(module, "SearchOrder")
      .def(nb::init())
      .def(
          "read_spec", [](SearchOrder& self, const std::filesystem::path& path) { self.spec = read_spec_file(path); },
          "path"_a)
      .def(
          "write_spec", [](SearchOrder& self, nb::handle spec) { self.spec = setting_of(spec); }, "spec"_a)
      .def(
          "get_key",
          [](const SearchOrder& self, const std::string& section, const std::optional<std::string>& key) {
            return object_of(key ? self.spec[section][*key] : self.spec[section]);
          },
          "section"_a, "key"_a = nb::none())
      .def(
          "set_key",
          [](SearchOrder& self, const std::string& key, nb::handle value, std::string origin) {
            Setting setting = setting_of(value);
            setting.set_origin(std::move(origin));
            set_key(self.spec, key, std::move(setting));
          },
          "key"_a, "value"_a.none(), "origin"_a = "")
      .def("add_metric", add_metric, "type"_a, "name"_a, "better"_a, "wants"_a, "score"_a)
      .def("add_generator", add_generator, "type"_a, "generate"_a)
      .def_rw("training", &SearchOrder::training)
      .def_rw("validation", &SearchOrder::validation)
      .def_rw("test", &SearchOrder::test)
      .def_rw("targets", &SearchOrder::targets)
      .def_rw("folder", &SearchOrder::folder)
      .def_rw("overwrite", &SearchOrder::overwrite)
      .def_rw("advice_on_folder", &SearchOrder::advice_on_folder)
      .def_rw("seconds_spent", &SearchOrder::seconds_spent);
}

std::optional<ArrowProducer> take_heldout_predictions(SearchOutcome& outcome) {
  std::optional<ArrowStream> stream = std::exchange(outcome.heldout_predictions, std::nullopt);
  return stream ? std::optional(ArrowProducer{std::move(*stream)}) : std::nullopt;
}

void bind_outcome(nb::module_& module) {
  nb::class_<SearchOutcome>(module, "SearchOutcome")
      .def(
          "take_model",
          [](SearchOutcome& self, std::optional<std::vector<std::string>> inputs) {
            return host::FittedModel(std::exchange(self.model, {}), std::move(inputs));
          },
          "inputs"_a.none(), nb::call_guard<nb::gil_scoped_release>())
      .def("take_heldout_predictions", take_heldout_predictions)
      .def("take_background", [](SearchOutcome& self) { return std::exchange(self.background, {}); })
      .def("rows_learnt_from", [](const SearchOutcome& self) { return self.rows_learnt_from; })
      .def("test_scores", [](const SearchOutcome& self) { return object_of(self.test_scores); })
      .def("leaderboard", [](const SearchOutcome& self) { return object_of(self.leaderboard); })
      .def("report_page", [](const SearchOutcome& self) { return str_of(self.report_page); });
}

std::tuple<double, nb::str, nb::typed<nb::list, nb::str>> progress_of(host::Search& search) {
  const auto [share, status, warnings] = search.progress();
  return {share, str_of(status), list_of(warnings)};
}

}  // namespace

void bind_search(nb::module_& module) {
  bind_order(module);
  bind_outcome(module);
  nb::class_<host::Search>(module, "Search")
      .def(nb::init<SearchOrder>(), "order"_a)
      .def("run", &host::Search::run, nb::call_guard<nb::gil_scoped_release>())
      .def("interrupt", &host::Search::interrupt)
      .def("progress", progress_of);
}

}  // namespace adanet::python
