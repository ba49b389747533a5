#include "subnetworks/job/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "adanet/text/text.h"
#include "subnetworks/builder.h"

namespace adanet {

std::string subnetwork_name(std::size_t iteration, const std::string& builder_name) {
  return fmt::format("t{}_{}", iteration, builder_name);
}

std::string job_path(const std::string& subnetwork, std::size_t fold) {
  return fmt::format("{}/fold_{}", subnetwork, fold);
}

std::string take_free_name(const std::string& label, std::set<std::string>& taken) {
  std::string name = label;
  for (int number = 2; !taken.insert(name).second; ++number) name = label + std::to_string(number);
  return name;
}

void check_names(std::span<const std::shared_ptr<const Builder>> builders) {
  const auto allowed = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.'; };
  std::set<std::string> seen;
  for (const auto& builder : builders) {
    const std::string name = builder->name();
    if (name.empty() || name.size() > 100 || !std::ranges::all_of(name, allowed)) {
      throw InputError(
          fmt::format("the candidate name {} must be 1 to 100 letters, digits, '_', '-' or '.'", in_quotes(name)));
    }
    if (!seen.insert(name).second) {
      throw InputError(fmt::format("duplicate candidate name {}; give each a `name` of its own", in_quotes(name)));
    }
  }
}

}  // namespace adanet
