#pragma once

// Values between Python and the library. All of these need the GIL.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include "adanet/base/setting.h"
#include "adanet/data/arrow/owned.h"
#include "host/answers.h"

namespace adanet::python {

namespace nb = nanobind;

template <class Work>
auto without_gil(const Work& work) {
  const nb::gil_scoped_release released;
  return work();
}

/// For work that has released the GIL: throws what a signal's handler raises, such as KeyboardInterrupt.
inline void check_signals() {
  const nb::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

/// From None, a bool, an int, a float, a str, or a list or dict of those.
Setting setting_of(nb::handle value);
nb::any object_of(const Setting& setting);

/// Bytes that are not UTF-8, as a path may have, are replaced.
nb::str str_of(std::string_view text);
nb::list list_of(const std::vector<std::string>& texts);

using Doubles = nb::ndarray<nb::numpy, double>;
Doubles array_of(host::Grid grid);

/// From an object that has `__arrow_c_stream__`.
ArrowStream stream_of(nb::handle producer);

/// Gives its stream to the first consumer that asks.
struct ArrowProducer {
  ArrowStream stream;

  nb::capsule hand_over();
};

}  // namespace adanet::python
