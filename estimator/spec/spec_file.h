#pragma once

#include <filesystem>

#include "estimator/spec/spec.h"

#pragma GCC visibility push(default)
namespace adanet {

/// A spec file as written, with its paths made relative to the working folder instead of the file.
Setting read_spec_file(const std::filesystem::path& path);

/// Replaces the value at a dotted key, such as "search.time_limit" or "generator.candidates.0.hidden".
void set_key(Setting& spec, std::string_view dotted_key, Setting value);
/// The same for the `KEY=VALUE` of a --set flag, whose value is YAML.
void assign_key(Setting& spec, const std::string& assignment);

/// The spec as YAML that means the same from any folder.
std::string spec_to_yaml(const Spec& spec);

}  // namespace adanet
#pragma GCC visibility pop
