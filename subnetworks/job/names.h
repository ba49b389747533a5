#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>

namespace adanet {

class Builder;

/// "t<iteration>_<builder name>".
std::string subnetwork_name(std::size_t iteration, const std::string& builder_name);

/// "<subnetwork>/fold_<k>": the scope of a job's nodes, and its folder among the assets.
std::string job_path(const std::string& subnetwork, std::size_t fold);

/// Throws an InputError if a name is used twice, or would not do as a file name.
void check_names(std::span<const std::shared_ptr<const Builder>> builders);

/// The label, with a number from 2 on if that is taken. It is then taken too.
std::string take_free_name(const std::string& label, std::set<std::string>& taken);

}  // namespace adanet
