#pragma once

#include <nanobind/nanobind.h>

namespace adanet::python {

void bind_tables(nanobind::module_& module);
void bind_model(nanobind::module_& module);
void bind_explaining(nanobind::module_& module);
void bind_search(nanobind::module_& module);

}  // namespace adanet::python
