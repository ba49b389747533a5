#include "estimator/report/findings/describe_trials.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "estimator/spec/private_details.h"
#include "subnetworks/spaces/trial_builder.h"

namespace adanet::reporting {
namespace {

struct Sighting {
  Setting value;
  double loss = unknown;
};

using Sightings = std::map<std::string, std::vector<Sighting>>;

void note_options(const Setting& options, const std::string& key, double loss, Sightings& seen) {
  if (options.is_map()) {
    for (const auto& [name, value] : options.entries()) {
      if (name != "name") note_options(value, key.empty() ? name : fmt::format("{}.{}", key, name), loss, seen);
    }
  } else {
    seen[key].push_back({options, loss});
  }
}

std::optional<OptionFindings> describe_option(const std::string& candidate, const std::string& option,
                                              std::vector<Sighting> sightings) {
  // A list of one number, such as one hidden layer's width, has an order too.
  const auto is_single = [](const Sighting& each) { return each.value.is_list() && each.value.items().size() == 1; };
  if (std::ranges::all_of(sightings, is_single)) {
    for (Sighting& each : sightings) each.value = Setting(each.value.items().front());
  }
  if (std::ranges::count(sightings, sightings.front().value, &Sighting::value) == std::ssize(sightings))
    return std::nullopt;
  const bool is_numeric = std::ranges::all_of(sightings, &Setting::is_number, &Sighting::value);
  OptionFindings found{candidate, option};
  for (const auto& [value, loss] : sightings) {
    const auto level = std::ranges::find(found.levels, value.to_string()) - found.levels.begin();
    if (!is_numeric && level == std::ssize(found.levels)) found.levels.push_back(value.to_string());
    found.losses.add(is_numeric ? value.number() : static_cast<double>(level), loss);
  }
  return found;
}

}  // namespace

std::vector<OptionFindings> describe_trials(std::span<const Report> reports) {
  constexpr std::size_t most_trials = 1000;
  std::map<std::string, Sightings> by_candidate;
  for (const Report& report : reports.last(std::min(reports.size(), most_trials))) {
    const std::string candidate(candidate_of(report.name));
    const bool has_trained = report.failure.empty() || report.first_fold_loss;
    if (candidate.empty() || !has_trained) continue;
    const double loss = report.failure.empty() ? average_loss(report.metrics) : unknown;
    note_options(without_folders(report.hparams), "", loss, by_candidate[candidate]);
  }
  std::vector<OptionFindings> options;
  for (const auto& [candidate, sightings] : by_candidate) {
    for (const auto& [option, values] : sightings) {
      if (auto found = describe_option(candidate, option, values)) options.push_back(std::move(*found));
    }
  }
  return options;
}

}  // namespace adanet::reporting
