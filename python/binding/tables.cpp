#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <bit>

#include "host/arrow.h"
#include "host/frame.h"
#include "python/binding/bindings.h"
#include "python/binding/conversions.h"

namespace adanet::python {
namespace {

using namespace nb::literals;
using Numbers = nb::ndarray<nb::ro, nb::ndim<1>, nb::device::cpu>;

char arrow_format_of(nb::dlpack::dtype type) {
  using Code = nb::dlpack::dtype_code;
  const auto code = static_cast<Code>(type.code);
  const std::string_view by_size = code == Code::Int ? "csil" : code == Code::UInt ? "CSIL" : "?efg";
  return by_size.at(static_cast<std::size_t>(std::countr_zero(type.bits / 8U)));
}

void add_numbers(host::Frame& frame, const std::string& name, const Numbers& cells) {
  frame.add(name, {.first = cells.data(),
                   .count = cells.shape(0),
                   .stride_in_bytes = cells.stride(0) * static_cast<std::ptrdiff_t>(cells.itemsize()),
                   .format = arrow_format_of(cells.dtype()),
                   .owner = std::make_shared<Numbers>(cells)});
}

/// Calls a function of `adanet._files`, from any thread. The library hears only the words of an exception.
template <class Call>
auto with_files_module(const Call& call) {
  const nb::gil_scoped_acquire gil;
  try {
    return call(nb::module_::import_("adanet._files"));
  } catch (const nb::python_error& error) {
    throw std::runtime_error(nb::cast<std::string>(nb::str(error.value())));
  }
}

ArrowStream read_with_pyarrow(std::string bytes, ArrowFormat format, std::span<const std::string> columns) {
  return with_files_module([&](const nb::module_& files) {
    const nb::object contents =
        files.attr("copy_to_arrow")(nb::steal(PyMemoryView_FromMemory(bytes.data(), std::ssize(bytes), PyBUF_READ)));
    std::string().swap(bytes);
    return stream_of(files.attr("read")(contents, format, std::vector(columns.begin(), columns.end())));
  });
}

ArrowStream scan_with_pyarrow(const std::string& path, std::size_t batch_cells) {
  return with_files_module([&](const nb::module_& files) {
    return stream_of(files.attr("scan")(nb::bytes(path.data(), path.size()), batch_cells));
  });
}

std::string write_with_pyarrow(std::vector<ArrowStream> tables, ArrowFormat format) {
  return with_files_module([&](const nb::module_& files) {
    nb::list producers;
    for (ArrowStream& table : tables) producers.append(ArrowProducer{std::move(table)});
    const auto contents = nb::cast<nb::bytes>(files.attr("write")(producers, format));
    return std::string(contents.c_str(), contents.size());
  });
}

}  // namespace

void bind_tables(nb::module_& module) {
  nb::enum_<ArrowFormat>(module, "ArrowFormat")
      .value("parquet", ArrowFormat::parquet)
      .value("feather", ArrowFormat::feather);
  nb::class_<ArrowProducer>(module, "ArrowProducer")
      .def(
          "__arrow_c_stream__",
          [](ArrowProducer& self, nb::handle /*schema*/) -> nb::object { return self.hand_over(); },
          "requested_schema"_a = nb::none());
  host::lend_arrow({read_with_pyarrow, scan_with_pyarrow, write_with_pyarrow});

  nb::class_<host::Frame>(module, "Frame")
      .def(nb::init<std::string, std::size_t, std::size_t>(), "name"_a, "rows"_a, "unnamed_columns"_a)
      .def("add_numbers", add_numbers, "name"_a, "cells"_a.noconvert(),
           nb::sig("def add_numbers(self, name: str, cells: object) -> None"))
      .def(
          "add_stream",
          [](host::Frame& self, const std::string& name, nb::handle cells) { self.add(name, stream_of(cells)); },
          "name"_a, "cells"_a)
      .def("add_unusable", &host::Frame::add_unusable, "name"_a, "fault"_a);
  module.def(
      "has_channels_first", [](const std::vector<std::size_t>& shape) { return has_channels_first(shape); }, "shape"_a);
  module.def("positional_names", host::positional_names, "count"_a);
  module.def(
      "class_names",
      [](const std::string& column, nb::handle values) { return host::class_names(column, stream_of(values)); },
      "column"_a, "values"_a);
}

}  // namespace adanet::python
