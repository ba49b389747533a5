#include "estimator/batch/batch_file.h"

#include <fmt/format.h>
#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include "adanet/base/error.h"
#include "adanet/registry/resolve.h"
#include "adanet/text/text.h"
#include "estimator/batch/batch_folder.h"
#include "estimator/iteration/components.h"
#include "estimator/spec/spec_file.h"
#include "estimator/spec/yaml.h"
#include "estimator/spec/yaml_file.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_runs = 10'000;
constexpr std::size_t most_spec_bytes = std::size_t{64} << 20U;
constexpr std::size_t longest_name = 200;

/// A run whose spec is still as it was written.
struct Draft {
  BatchRun run;
  Setting written;
};

[[noreturn]] void refuse(const Setting& place, const std::string& fault) {
  throw InputError(place.origin() + ": " + fault);
}

// Each run gets its own copy of the spec.
void check_size(std::size_t runs, std::size_t spec_bytes, const Setting& place) {
  if (runs > most_runs) refuse(place, fmt::format("the batch would have over {} runs", most_runs));
  if (spec_bytes > most_spec_bytes)
    refuse(place, fmt::format("the batch's specs would come to over {} MB", most_spec_bytes >> 20U));
}

// Maps merge key by key, unless they are of different types. Anything else is replaced, and null unsets it.
void overlay(Setting& base, const Setting& changes) {
  const auto type_of = [](const Setting& setting) { return setting.is_text() ? setting : setting["type"]; };
  const bool is_retyped = !type_of(changes).is_null() && !type_of(base).is_null() && type_of(changes) != type_of(base);
  if (base.is_text() && base.text() != "none" && changes.is_map() && !is_retyped) base = with_type(base.text());
  // A head's type is often inferred or changed while its target stays.
  if (!base.is_map() || !changes.is_map() || (is_retyped && base["target"].is_null())) {
    base = changes;
    return;
  }
  for (const auto& [key, value] : changes.entries()) overlay(base.entry(key), value);
}

void check_name(const std::string& name, const Setting& place) {
  const auto is_unsafe = [](unsigned char letter) { return letter == '/' || letter == '\\' || letter < ' '; };
  if (name.empty() || name.size() > longest_name || name.starts_with('.') || std::ranges::any_of(name, is_unsafe)) {
    refuse(place,
           fmt::format(
               "the run name {} is also its folder's, so it must have 1 to {} letters, no slash and no leading dot",
               in_quotes(name), longest_name));
  }
  if (BatchFolder::uses_name(name))
    refuse(place, fmt::format("the run name {} is one of the batch's own files", in_quotes(name)));
}

Setting read_base(const Setting& base, const fs::path& folder) {
  if (base.is_text()) return read_spec_file(folder / base.text());
  if (base.is_list()) refuse(base, "`base` must be a spec, or the path of one");
  return base;
}

std::vector<Draft> named_runs(const Setting& runs, const Setting& base) {
  if (runs.is_null()) return {{{"run", "run"}, base}};
  if (!runs.is_list() || runs.items().empty()) refuse(runs, "`runs` must be a list of at least one run");
  check_size(runs.items().size(), runs.items().size() * base.to_string().size(), runs);
  std::vector<Draft> drafts;
  for (const Setting& entry : runs.items()) {
    if (!entry["name"].is_text()) refuse(entry, "each run needs a `name`");
    const std::string& name = entry["name"].text();
    check_name(name, entry["name"]);
    Draft& draft = drafts.emplace_back(Draft{{name, name, {name}}, base});
    for (const auto& [key, value] : entry.entries()) {
      if (key != "name") overlay(draft.written.entry(key), value);
    }
  }
  return drafts;
}

// The values themselves if they make short and distinct names, and otherwise their positions from 1.
std::vector<std::string> labels_of(const Setting::List& values) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view("._+-").find(static_cast<char>(letter)) != std::string::npos;
  };
  std::vector<std::string> labels;
  bool usable = true;
  for (const Setting& value : values) {
    const std::string label = (value.is_map() ? value["type"] : value).to_string();
    usable =
        usable && label.size() <= 24 && std::ranges::all_of(label, is_plain) && std::ranges::count(labels, label) == 0;
    labels.push_back(label);
  }
  for (std::size_t i = 0; i < labels.size() && !usable; ++i) labels[i] = std::to_string(i + 1);
  return labels;
}

std::vector<Draft> cross(const std::vector<Draft>& drafts, const std::string& key, const Setting& values) {
  if (!values.is_list() || values.items().empty())
    refuse(values, fmt::format("the matrix's {} must be a list of at least one value", in_quotes(key)));
  const std::size_t values_bytes = values.to_string().size();
  std::size_t spec_bytes = 0;
  for (const Draft& draft : drafts)
    spec_bytes += values.items().size() * (draft.written.to_string().size() + key.size()) + values_bytes;
  check_size(drafts.size() * values.items().size(), spec_bytes, values);
  const std::vector<std::string> labels = labels_of(values.items());
  std::vector<Draft> crossed;
  for (const Draft& draft : drafts) {
    for (std::size_t i = 0; i < labels.size(); ++i) {
      auto& [run, written] = crossed.emplace_back(draft);
      const std::string suffix = fmt::format("_{}={}", key.substr(key.rfind('.') + 1), labels[i]);
      check_name(run.name += suffix, values);
      if (key != "seed") {
        run.group += suffix;
        run.labels.push_back(suffix.substr(1));
      }
      run.choices.emplace_back(key, values.items()[i]);
      const Setting& value = values.items()[i];
      set_key(written, key, value.is_text() && unsets(key, value.text()) ? Setting() : value);
    }
  }
  return crossed;
}

std::optional<OuterSpec> read_outer(const Setting& file, std::span<const Draft> drafts) {
  Setting written = file["outer"];
  if (written.is_null() && !file["baseline"].is_null()) refuse(file["baseline"], "`baseline` needs `outer`");
  if (written.is_null()) return std::nullopt;
  if (written.is_map() && !file["baseline"].is_null()) written.entry("baseline") = file["baseline"];
  const Option declared{.name = "outer", .form = Option::Form::section, .section = section_of<OuterSpec>()};
  auto outer = from_setting<OuterSpec>(resolve(written, declared, Registry()));
  std::size_t spec_bytes = 0;
  for (const Draft& draft : drafts) spec_bytes += draft.written.to_string().size();
  check_size(drafts.size() * outer.splits(), spec_bytes * outer.splits(), written);
  return outer;
}

// Runs that share a fault would bury the others, so each is listed once, under the first run that has it.
std::vector<BatchRun> resolve_all(std::vector<Draft> drafts, const fs::path& folder) {
  std::map<std::vector<std::string>, Registry> registries;
  std::vector<BatchRun> runs;
  std::set<std::string> names;
  std::set<std::string> faults;
  std::string message;
  for (auto& [run, written] : drafts) {
    try {
      if (!names.insert(run.name).second) throw InputError("another run has this name");
      rebase_paths(written, folder);
      const std::vector<std::string> plugins = plugins_of(written);
      if (!registries.contains(plugins)) registries.emplace(plugins, built_in_registry(plugins));
      run.spec = resolve_spec(written, registries.at(plugins));
      make_components(run.spec, registries.at(plugins));
      runs.push_back(std::move(run));
    } catch (const InputError& error) {
      if (faults.insert(error.what()).second) message += fmt::format("\n  {}: {}", in_quotes(run.name), error.what());
    }
  }
  if (!message.empty()) throw InputError("the batch has faults, so nothing was started" + message);
  return runs;
}

}  // namespace

BatchPlan read_batch_file(const fs::path& path) {
  const Setting file = read_yaml_file(path);
  const std::vector<std::string> keys{"base", "runs", "matrix", "outer", "baseline"};
  if (!file.is_map())
    throw InputError(path.string() + " is not a batch file, which has the keys `base`, `runs` and `matrix`");
  for (const auto& [key, value] : file.entries()) {
    if (std::ranges::count(keys, key) == 0)
      refuse(value, fmt::format("unknown key {}; {}", in_quotes(key), suggest(key, keys)));
  }
  // With an absolute folder, the paths that a base file has made its own are left as they are.
  const fs::path folder = fs::absolute(path).parent_path();
  std::vector<Draft> drafts = named_runs(file["runs"], read_base(file["base"], folder));
  const Setting& matrix = file["matrix"];
  if (!matrix.is_map() && !matrix.is_null()) refuse(matrix, "`matrix` must map dotted keys to lists");
  for (const auto& [key, values] : matrix.entries()) drafts = cross(drafts, key, values);
  std::optional<OuterSpec> outer = read_outer(file, drafts);
  std::vector<BatchRun> runs = resolve_all(std::move(drafts), folder);
  if (outer) runs = plan_experiment(std::move(runs), *outer);
  return {std::move(runs), outer};
}

}  // namespace adanet
