#pragma once

#include "adanet/data/dataset.h"
#include "adanet/data/file_format.h"
#include "adanet/model/model.h"
#include "adanet/registry/registry.h"
#include "heads/head.h"
#include "heads/metric_function.h"

namespace adanet {

/// Those of a model's spec. A head that the registry lacks is an InputError, and a metric is left out with a notice.
std::unique_ptr<Head> head_of(const Schema& schema, const Registry& registry);
MetricFunctions metrics_of(const Schema& schema, const Registry& registry, Notices& notices);

/// The scores that they give on labelled rows.
Scores evaluate(const Model& model, const Dataset& data, const Registry& registry, Notices& notices);

}  // namespace adanet
