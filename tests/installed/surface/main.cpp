// docs/library.md, docs/lineage.md and docs/debugging.md.

#include <adanet/search.h>
#include <adanet/xtensor.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>

#include "surface.h"

namespace {

using namespace adanet;

constexpr std::size_t rows = 300;
constexpr const char* own_parts = R"(
head: {type: plain}
metrics: [close]
generator: both
ensemblers: [whole]
hooks: [stop_early]
validation: {folds: 2}
search: {max_iterations: 2, strategies: [first]}
)";

struct Listener final : Observer {
  void on_warning(const std::string& message) override { warnings += message; }
  std::string warnings;
};

template <class Error>
bool throws(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error&) {
    return true;
  }
  return false;
}

void search_arrays(const Array2d& x, const Array2d& y) {
  Listener listener;
  const SearchSummary summary =
      search(x, y, {.spec = own_parts, .folder = "arrays", .add_types = add_parts, .observer = &listener});
  expect(summary.model.description["architecture"].text() == "| line |", "the program's own parts make the model");
  expect(summary.model.description["metrics"]["close"].number() > 0.9, "its own metric is reported");
  expect(listener.warnings.find("a stump learns nothing") != std::string::npos, "an observer hears warnings");

  save_model(summary.model, "sum.adanet");
  const std::vector<double> plain = predict_in_memory(load_model("sum.adanet"), {x.data(), rows, 2});
  expect(std::ranges::equal(predict(summary.model, x), plain), "a saved model predicts the same");
  expect(throws<InputError>([&] { search_in_memory({x.data(), rows, 2}, {y.data(), 1, 1}, {}); }), "rows need labels");
}

void search_file(const Array2d& x, const Array2d& y) {
  std::ofstream table("sums.csv");
  table << "a,b,sum\n";
  for (std::size_t row = 0; row < rows; ++row) table << x(row, 0) << ',' << x(row, 1) << ',' << y(row, 0) << '\n';
  table.close();
  std::ofstream("search.yaml") << "data: {train: sums.csv}\nhead: {target: sum}\nvalidation: {holdout: 0.2}\n";

  Setting written = read_spec_file("search.yaml");
  set_key(written, "search.max_iterations", 1);
  assign_key(written, "generator={type: pool, candidates: [{type: linear, max_steps: 20}]}");
  const Registry registry = built_in_registry(plugins_of(written));
  Spec spec = resolve_spec(written, registry);
  spec.debug.emplace();
  expect(spec_to_yaml(spec).find("max_iterations: 1") != std::string::npos, "a spec can be written");

  Observer silent;
  const std::atomic<bool> interrupt = true;
  expect(
      throws<Interrupted>([&] { search({.spec = spec, .folder = "file", .interrupt = &interrupt}, registry, silent); }),
      "a search can be interrupted");
  search({.spec = spec, .folder = "file"}, registry, silent);
  expect(read_lineage("file")["model"]["status"].text() == "finished", "a run has a lineage");
  expect(find_runs(".").count == 2, "runs can be found");
  expect(!debug::TensorStore("file/tensors/t0_linear").names().empty(), "tensors were saved");

  DebugHook hook(*spec.debug, "tensors");
  expect(throws<InputError>([&] { hook.include("mine", "("); }), "a debug hook checks its patterns");
}

void check_own_builder() {
  Registry registry = built_in_registry();
  add_parts(registry);
  const auto results = check_builder(*registry.make(Choice<Builder>{with_type("line")}));
  expect(results.size() > 3, "a builder is checked");
  for (const auto& result : results) expect(result.failure.empty(), result.check + " passes: " + result.failure);
}

}  // namespace

int main() {
  auto x = Array2d::from_shape({rows, 2});
  auto y = Array2d::from_shape({rows, 1});
  Random random;
  std::ranges::generate(x, [&] { return random.uniform(); });
  for (std::size_t row = 0; row < rows; ++row) y(row, 0) = x(row, 0) + x(row, 1);

  use_graphs();
  search_arrays(x, y);
  search_file(x, y);
  check_own_builder();
  use_serving("sum.adanet");
  std::cout << "Every name works\n";
}
