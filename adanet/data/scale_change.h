#pragma once

// Notices for a later file whose cells read well, but perhaps on another scale than the training file's.

#include "adanet/data/table.h"

namespace adanet {

/// For a column of numbers that had the `trained` unit.
std::optional<std::string> unit_notice(const Table& table, const Column& column, std::string_view trained);

/// For a column of dates that had the `trained` zones.
std::optional<std::string> zone_notice(const Table& table, const Column& column, Zones trained);

}  // namespace adanet
