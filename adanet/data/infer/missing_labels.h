#pragma once

// Which cells of a target's column are no label.

#include "adanet/data/table/table.h"
#include "adanet/data/target_request.h"

namespace adanet {

/// Whether each row of a training table has a label. A word such as NA is none, unless the other labels show it to be
/// a class: NA among EU and APAC, or None among Mild and Severe. Among amounts, no word is.
std::vector<bool> labelled_rows(const Table& table, const TargetRequest& request);

/// The same where the target is known. Such a word is then a label just if it is one of the classes.
std::vector<bool> labelled_rows(const Table& table, const Target& target);

}  // namespace adanet
