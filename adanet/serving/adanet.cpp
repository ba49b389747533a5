#include "adanet/serving/adanet.h"

#include <stdexcept>

#include "adanet/serving/model.h"

struct adanet_model : adanet::serving::Model {};

namespace {

std::string& last_error() {
  thread_local std::string message;
  return message;
}

/// No exception may reach a C caller.
template <class Result, class Action>
Result guarded(Result failure, const Action& action) noexcept {
  try {
    return action();
  } catch (const std::exception& error) {
    last_error() = error.what();
    return failure;
  }
}

void require_given(const void* pointer, const char* name) {
  if (pointer == nullptr) throw std::invalid_argument(std::string("the argument '") + name + "' is NULL");
}

}  // namespace

const char* adanet_version() { return ADANET_VERSION; }

const char* adanet_last_error() { return last_error().c_str(); }

adanet_model* adanet_load(const char* path) {
  return guarded<adanet_model*>(nullptr, [&] {
    require_given(path, "path");
    return new adanet_model{adanet_model::load(path)};
  });
}

adanet_model* adanet_load_bytes(const void* bytes, size_t size) {
  return guarded<adanet_model*>(nullptr, [&] {
    require_given(bytes, "bytes");
    return new adanet_model{adanet_model::parse({static_cast<const char*>(bytes), size})};
  });
}

void adanet_free(adanet_model* model) { delete model; }

size_t adanet_column_count(const adanet_model* model) { return model == nullptr ? 0 : model->columns().size(); }

const char* adanet_column_name(const adanet_model* model, size_t column) {
  return column < adanet_column_count(model) ? model->columns()[column].name.c_str() : nullptr;
}

adanet_kind adanet_column_kind(const adanet_model* model, size_t column) {
  return column < adanet_column_count(model) ? model->columns()[column].kind : ADANET_NUMBER;
}

size_t adanet_output_count(const adanet_model* model) { return model == nullptr ? 0 : model->outputs().size(); }

const char* adanet_output_name(const adanet_model* model, size_t output) {
  return output < adanet_output_count(model) ? model->outputs()[output].name.c_str() : nullptr;
}

const char* adanet_output_class(const adanet_model* model, size_t output) {
  if (output >= adanet_output_count(model)) return nullptr;
  const std::optional<std::string>& label = model->outputs()[output].label;
  return label ? label->c_str() : nullptr;
}

int adanet_predict(const adanet_model* model, const adanet_cell* cells, size_t rows, double* outputs) {
  return guarded(-1, [&] {
    require_given(model, "model");
    if (rows == 0) return 0;
    require_given(cells, "cells");
    require_given(outputs, "outputs");
    model->predict({cells, rows * model->columns().size()}, {outputs, rows * model->outputs().size()});
    return 0;
  });
}

size_t adanet_target_count(const adanet_model* model) { return model == nullptr ? 0 : model->target_count(); }

const char* adanet_predicted_class(const adanet_model* model, const double* row_outputs, size_t target) {
  if (row_outputs == nullptr || target >= adanet_target_count(model)) return nullptr;
  const std::string* const label = model->predicted_class({row_outputs, model->outputs().size()}, target);
  return label == nullptr ? nullptr : label->c_str();
}
