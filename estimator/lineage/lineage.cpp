#include "estimator/lineage/lineage.h"
#include "estimator/compact/compact.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "adanet/base/error.h"
#include "adanet/base/parallel.h"
#include "adanet/data/files/table_files.h"
#include "adanet/model/model_file.h"
#include "adanet/options/json.h"
#include "adanet/system/files.h"
#include "adanet/text/text.h"
#include "estimator/folder/run_files.h"
#include "estimator/iteration/describe.h"
#include "estimator/lineage/query.h"
#include "estimator/spec/memory_table_name.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;
using List = Setting::List;
using Map = Setting::Map;

std::string loss_function(const Setting& head) {
  const std::string type = head["type"].to_string();
  if (head["loss"].is_text()) return head["loss"].text();
  if (type == "binary" || type == "multilabel") return "sigmoid_cross_entropy";
  if (type == "multiclass") return "softmax_cross_entropy";
  std::vector<std::string> parts;
  for (const auto& [name, inner] : head["heads"].entries()) parts.push_back(loss_function(inner));
  return parts.empty() ? type : fmt::format("{}", fmt::join(parts, "+"));
}

Setting unread_dataset(const std::string& path) {
  List files;
  for (const std::string& file : lines_of_name(path))
    files.emplace_back(fs::absolute(file).lexically_normal().string());
  const Setting place = is_memory_table(path) ? Setting() : files.size() == 1 ? files.front() : files;
  return Map{{"path", place}, {"rows", {}}, {"columns", {}}, {"hash", {}}};
}

std::size_t count_columns(const Schema& schema) {
  std::set<std::string_view> columns;
  for (const Feature& feature : schema.features) columns.insert(feature.name);
  for (const Target& target : schema.targets) columns.insert(target.name);
  return columns.size();
}

Setting content_hash(const std::string& path) {
  if (is_memory_table(path)) return hash_in_name(path).empty() ? Setting() : std::string(hash_in_name(path));
  const std::optional<std::uint64_t> hash = hash_of_table(path);
  return hash ? Setting(fmt::format("{:016x}", *hash)) : Setting();
}

// A wrapper lists what it wraps as `builder`. The optimizer's settings come from the train op, which knows them
// whatever the builder tells.
Setting describe_member(const FrozenSubnetwork& member, double weight, const Report& report) {
  const Setting* options = &report.hparams;
  while ((*options)["builder"].is_map()) options = &(*options)["builder"];
  const Setting attributes = report.attributes;
  Setting description = Map{{"name", member.name},
                            {"weight", weight},
                            {"network", (*options)["type"].is_text() ? (*options)["type"] : report.name}};
  for (const char* key : {"optimizer", "learning_rate", "batch_size"}) {
    description.entry(key) = attributes[key].is_null() ? (*options)[key] : attributes[key];
  }
  description.entry("steps") = report.steps;
  return description;
}

// Text that spells a number the usual way is stored as one. "007" stays text.
Setting typed(const std::string& text) {
  const double number = parse_number(text).value_or(NAN);
  if (!std::isfinite(number) || fmt::format("{}", number) != text) return text;
  return number == std::floor(number) && std::abs(number) < 1e15 ? Setting(static_cast<std::int64_t>(number)) : number;
}

}  // namespace

LineageWriter::LineageWriter(fs::path folder, const Spec& spec) : folder_(std::move(folder)) {
  lineage_.entry("format_version") = lineage_format_version;
  for (const char* group : lineage_groups) lineage_.entry(group) = Map();
  lineage_.entry("algorithm") =
      Map{{"network", List()}, {"generator", spec.generator.setting["type"]}, {"ensembler", {}}, {"loss", {}}};
  lineage_.entry("hyper_parameters") =
      Map{{"loss_function", {}}, {"optimizer", {}},   {"learning_rate", {}}, {"batch_size", {}},
          {"steps", {}},         {"seed", spec.seed}, {"threads", {}},       {"members", List()}};
  lineage_.entry("train_dataset") = unread_dataset(spec.data.train);
  lineage_.entry("valid_dataset") = unread_dataset(spec.validation.file.value_or(spec.data.train));
  if (const auto parent = parent_of(spec)) {
    lineage_.entry("algorithm").entry("parent") = fs::absolute(*parent).lexically_normal().string();
    lineage_.entry("algorithm").entry("parent_hash") = content_hash(*parent / model_file_name);
  }
  for (const auto& [key, text] : spec.lineage) lineage_.entry("user_defined").entry(key) = typed(text);
}

LineageWriter::LineageWriter(fs::path folder, const Spec& spec, const Problem& problem)
    : LineageWriter(std::move(folder), spec) {
  Setting& parameters = lineage_.entry("hyper_parameters");
  parameters.entry("loss_function") = loss_function(problem.schema.head);
  parameters.entry("threads") = thread_count();

  const std::size_t heldout = problem.splits.has_heldout() ? problem.splits.scored_rows().size() : 0;
  const std::optional<std::string>& file = spec.validation.file;
  const Setting hash = content_hash(spec.data.train);
  const auto describe_contents = [&](const char* group, std::size_t rows, const Setting& contents_hash) {
    Setting& dataset = lineage_.entry(group);
    dataset.entry("rows") = rows;
    dataset.entry("columns") = count_columns(problem.schema);
    dataset.entry("hash") = contents_hash;
  };
  describe_contents("train_dataset", problem.data.rows() - (file ? heldout : 0), hash);
  describe_contents("valid_dataset", heldout, file ? content_hash(*file) : hash);
}

void LineageWriter::update(const SearchState& state) {
  const auto& [name, members, mixture] = state.best.ensemble;
  List networks;
  List described;
  for (std::size_t j = 0; j < members.size(); ++j) {
    if (mixture.weights[j].is_zero()) continue;
    const Setting& member = described.emplace_back(
        describe_member(*members[j], mixture.weights[j].strength(), state.report_of(*members[j])));
    if (std::ranges::count(networks, member["network"]) == 0) networks.push_back(member["network"]);
  }
  Setting& algorithm = lineage_.entry("algorithm");
  algorithm.entry("network") = networks;
  algorithm.entry("ensembler") = state.best.ensembler_name;
  algorithm.entry("loss") = find_score(state.best.scores, "loss").value;

  Setting& parameters = lineage_.entry("hyper_parameters");
  const auto heaviest = std::ranges::max_element(
      described, {}, [](const Setting& member) { return std::abs(member["weight"].number()); });
  for (const char* key : {"optimizer", "learning_rate", "batch_size", "steps"}) {
    parameters.entry(key) = described.empty() ? Setting() : (*heaviest)[key];
  }
  parameters.entry("members") = described;
  lineage_.entry("metric") = describe(state.best.scores);
}

void LineageWriter::add_model_scores(const SearchSummary& summary) {
  Setting& metrics = lineage_.entry("metric");
  for (const Score& score : summary.test_scores.value_or(Scores())) metrics.entry("test/" + score.name) = score.value;
  if (summary.model.description[compacted_from].is_null()) return;
  for (const auto& [name, score] : summary.model.description["metrics"].entries())
    metrics.entry("compacted/" + name) = score;
}

bool LineageWriter::has_news() const {
  try {
    const Setting stored = read_lineage(folder_);
    return to_json(stored["metric"]) != to_json(lineage_["metric"]) ||
           stored["user_defined"] != lineage_["user_defined"];
  } catch (const InputError&) {
    return true;
  }
}

std::optional<fs::path> parent_of(const Spec& spec) {
  const Setting& generator = spec.generator.setting;
  return generator["type"] == "refit" ? std::optional<fs::path>(generator["file"].text()) : std::nullopt;
}

TableFileState compare_table_files(const fs::path& folder, const Spec& spec) {
  Setting stored;
  try {
    stored = read_lineage(folder);
  } catch (const InputError&) {
    return TableFileState::unknown;
  }
  bool is_known = !spec.data.train_labels && !spec.validation.labels && !spec.data.split;
  for (const auto& [group, file] :
       {std::pair("train_dataset", std::optional(spec.data.train)), {"valid_dataset", spec.validation.file}}) {
    if (!file) continue;
    const Setting now = content_hash(*file);
    const Setting& before = stored[group]["hash"];
    if (now.is_null() || before.is_null()) {
      is_known = false;
    } else if (now != before) {
      return TableFileState::changed;
    }
  }
  return is_known ? TableFileState::same : TableFileState::unknown;
}

void LineageWriter::write(RunStatus status, double seconds, const std::string& error) {
  std::error_code absent;
  const std::uintmax_t size = fs::file_size(folder_ / model_file_name, absent);
  lineage_.entry("model") = Map{{"path", model_file_name},   {"size", absent ? Setting() : Setting(size)},
                                {"version", ADANET_VERSION}, {"status", name_of(status)},
                                {"duration", seconds},       {"error", error.empty() ? Setting() : error}};
  write_file(folder_ / run_files::lineage, to_json(lineage_));
}

}  // namespace adanet
