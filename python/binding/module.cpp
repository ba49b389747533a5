#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "adanet/base/clock.h"
#include "adanet/base/error.h"
#include "cli/program.h"
#include "estimator/lineage/query.h"
#include "host/search.h"
#include "python/binding/bindings.h"
#include "python/binding/conversions.h"

namespace adanet::python {
namespace {

using namespace nb::literals;

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  const auto raise = [](PyObject* type, const std::exception& error) {
    PyErr_SetObject(type, str_of(error.what()).ptr());
  };
  try {
    std::rethrow_exception(thrown);
  } catch (const ColumnTypeError& error) {
    raise(PyExc_TypeError, error);
  } catch (const InputError& error) {
    raise(PyExc_ValueError, error);
  } catch (const StorageError& error) {
    raise(PyExc_OSError, error);
  } catch (const Interrupted& error) {
    raise(PyExc_KeyboardInterrupt, error);
  }
}

std::pair<nb::any, nb::typed<nb::list, nb::str>> runs_in(const std::filesystem::path& folder,
                                                         const std::vector<std::string>& conditions, std::string sort,
                                                         bool descending, std::size_t offset,
                                                         std::optional<std::size_t> limit) {
  RunQuery query{.sort = std::move(sort), .descending = descending, .offset = offset, .limit = limit};
  for (const std::string& text : conditions) query.conditions.push_back(parse_condition(text));
  const RunList list = without_gil([&] { return find_runs(folder, query); });
  return {object_of(list.runs), list_of(list.skipped)};
}

// As paths, the words keep whatever bytes the system gave them.
int run_program(const std::vector<std::filesystem::path>& arguments,
                const std::vector<std::filesystem::path>& program) {
  std::vector<std::string> words(arguments.begin(), arguments.end());
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  return cli::run_program(static_cast<int>(words.size()), pointers.data(),
                          std::vector<std::string>(program.begin(), program.end()));
}

void bind(nb::module_& module) {
  nb::register_exception_translator(translate);
  module.attr("version") = ADANET_VERSION;
  bind_tables(module);
  bind_model(module);
  bind_explaining(module);
  bind_search(module);
  module.def("find_runs", runs_in, "folder"_a, "conditions"_a, "sort"_a, "descending"_a, "offset"_a, "limit"_a.none());
  module.def(
      "spec_to_refit", [](const std::filesystem::path& run) { return object_of(host::spec_to_refit(run)); }, "run"_a);
  module.def("run_program", run_program, "arguments"_a, "program"_a, nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace
}  // namespace adanet::python

NB_MODULE(_native, module) { adanet::python::bind(module); }
