#pragma once

// All that a plugin needs. docs/plugins.md walks through one.

#include "adanet/base/archive.h"
#include "adanet/graph/image_layers.h"
#include "adanet/graph/image_ops.h"
#include "adanet/graph/layers.h"
#include "adanet/graph/ops.h"
#include "adanet/graph/ops/forest.h"
#include "adanet/options/json.h"
#include "adanet/registry/plugin.h"
#include "ensemble/ensembler.h"
#include "ensemble/strategy.h"
#include "heads/head_type.h"
#include "heads/metric_function.h"
#include "subnetworks/generator.h"
#include "subnetworks/minimize.h"
#include "subnetworks/networks/image_inputs.h"
