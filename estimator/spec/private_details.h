#pragma once

// The model and the report get passed on, so they name none of the user's folders and quote no row's own cells.

#include <string>
#include <string_view>

#include "adanet/data/schema.h"

namespace adanet {

/// A spec, or a part of one that stands under `key`, with each path cut to its last name.
Setting without_folders(const Setting& setting, std::string_view key = "");

/// A message with each path cut to its last name. Only a path that is absolute, or that `spec` has, may have spaces.
std::string without_folders_in(std::string message, const Setting& spec = {});

/// A message with an ellipsis for all that it quotes, except columns' names and what the schema holds anyway.
std::string without_cells_in(std::string_view message, const Schema& schema = {});

}  // namespace adanet
