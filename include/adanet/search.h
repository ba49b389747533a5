#pragma once

// Running searches from a program. docs/library.md shows how.

#include "adanet/debug/store.h"
#include "adanet/model/model_file.h"
#include "adanet/plugin.h"
#include "estimator/conformance.h"
#include "estimator/in_memory.h"
#include "estimator/lineage/query.h"
#include "estimator/search.h"
#include "estimator/spec/spec_file.h"
#include "subnetworks/job/debug_hook.h"
