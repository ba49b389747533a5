#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "estimator/spec/spec.h"
#include "estimator/spec/spec_file.h"
#include "estimator/spec/yaml.h"
#include "tests/support/checks.h"
#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

struct Specs : Scratch {
  Registry registry = built_in_registry();

  Spec load(const std::string& yaml) const {
    return resolve_spec(read_spec_file(write("in/spec.yaml", yaml)), registry);
  }
  Spec load_with(const std::string& more) const { return load("data: {train: t.csv}\nhead: {target: y}\n" + more); }
};

BOOST_AUTO_TEST_SUITE(specs)

BOOST_FIXTURE_TEST_CASE(only_the_table_and_the_target_are_required, Specs) {
  BOOST_TEST(refuses([&] { load(""); }, {"2 faults", "data.train: is required", "head.target: is required"}));
  BOOST_TEST(load_with("").generator.setting["type"].text() == "auto");
}

BOOST_FIXTURE_TEST_CASE(paths_are_relative_to_the_spec_file, Specs) {
  const Spec spec = load("data: {train: t.csv, test: /data/u.csv}\nhead: {target: y}\nvalidation: {file: ../v.csv}");
  BOOST_TEST(spec.data.train == path("in/t.csv"));
  BOOST_CHECK(spec.data.test == "/data/u.csv");
  BOOST_CHECK(spec.validation.file == path("in/../v.csv"));
}

BOOST_FIXTURE_TEST_CASE(the_time_limit_is_a_minute_only_without_max_iterations, Specs) {
  BOOST_CHECK(load_with("").search.time_limit == 60);
  BOOST_CHECK(!load_with("search: {max_iterations: 2}").search.time_limit);
}

BOOST_FIXTURE_TEST_CASE(outside_auto_the_default_is_to_grow_with_no_penalty, Specs) {
  const Spec spec = load_with("generator: simple_dnn");
  BOOST_TEST(spec.search.strategies.at(0).setting["type"].text() == "grow");
  BOOST_TEST(spec.ensemblers.at(0).setting["lambda"].number() == 0);
  BOOST_TEST(!spec.ensemblers.at(0).setting["use_bias"].flag());
}

BOOST_FIXTURE_TEST_CASE(all_faults_come_together_with_lines_and_nearest_names, Specs) {
  const std::string yaml = R"(search:
  time_limt: 5
  max_iterations: 0
generator:
  type: pool
  candidates:
    - {type: linaer}
    - type: dnn
      activation: rellu
validation: {folds: 3, holdout: 0.2}
)";
  BOOST_TEST(refuses(
      [&] { load_with(yaml); },
      {"5 faults", "spec.yaml:4: search.time_limt: unknown key; did you mean 'time_limit'",
       "spec.yaml:5: search.max_iterations", "spec.yaml:9: generator.candidates[0]", "'linear'",
       "spec.yaml:11: generator.candidates[1].activation", "'relu'", "spec.yaml:12: validation: give only one"}));
}

BOOST_FIXTURE_TEST_CASE(broken_yaml_is_refused_with_its_line, Specs) {
  BOOST_TEST(refuses([&] { load_with("seed: 1\nseed: 2"); }, {"spec.yaml:4", "twice"}));
  BOOST_TEST(refuses([&] { load_with("seed: [1"); }, {"spec.yaml:", "not valid YAML"}));
  BOOST_TEST(refuses([&] { load_with("---\nseed: 1"); }, {"spec.yaml:4", "second document"}));
  BOOST_TEST(refuses([&] { load_with("seed: &loop [*loop]"); }, {"nested"}));
  BOOST_TEST(refuses([&] { load("a,b\n1,2\n"); }, {"not a spec", "--train"}));
}

BOOST_FIXTURE_TEST_CASE(anchors_and_merges_share_options, Specs) {
  const Spec spec =
      load_with("generator: {type: pool, candidates: [&a {type: dnn, hidden: 4, dropout: 0.5}, {<<: *a, hidden: 8}]}");
  const Setting& merged = spec.generator.setting["candidates"].items().at(1);
  BOOST_TEST(merged["hidden"].to_string() == "[8]");
  BOOST_TEST(merged["dropout"].number() == 0.5);
}

BOOST_FIXTURE_TEST_CASE(a_resolved_spec_reads_back_the_same_from_another_folder, Specs) {
  const std::string awkward = R"(seed: 9007199254740993
data: {train: t.csv, ignore: ["null", "a: b", "#", "", 007, "~"], types: {"1e3": categorical, "null": numeric}}
head: {target: "yes", positive: 1.0}
validation: none
generator: {type: pool, candidates: [linear, {type: dnn, hidden: [], optimizer: {type: adamw, epsilon: 1e-7}}]}
)";
  for (const Spec& spec : {load_with(""), load(awkward)}) {
    const Spec again = resolve_spec(read_spec_file(write("out/spec.yaml", spec_to_yaml(spec))), registry);
    BOOST_TEST(to_setting(again).to_string() == to_setting(spec).to_string());
  }
  BOOST_TEST(load(awkward).seed == 9007199254740993U);
}

BOOST_AUTO_TEST_CASE(a_dotted_key_reaches_into_maps_lists_and_bare_types) {
  Setting spec = parse_yaml("generator: simple_dnn\nvalidation: none\nensemblers: [{beta: 1}]", "spec");
  set_key(spec, "generator.layer_size", 8);
  set_key(spec, "validation.folds", 3);
  set_key(spec, "ensemblers.0.beta", 2);
  BOOST_TEST(spec.to_string() ==
             "{generator: {type: simple_dnn, layer_size: 8}, validation: {folds: 3}, ensemblers: [{beta: 2}]}");
  BOOST_TEST(refuses([&] { set_key(spec, "ensemblers.1.beta", 2); }, {"'1'", "1 item"}));
}

BOOST_FIXTURE_TEST_CASE(a_spec_reads_the_same_however_an_editor_saved_it, Specs) {
  const auto target_of = [&](const std::string& bytes) {
    return load(bytes).head.setting["target"].items().at(0).text();
  };
  const auto spec = [](const std::string& line_end, const std::string& letter) {
    return "data:" + line_end + "  train: t.csv" + line_end + "head:" + line_end + "  target: caf" + letter + line_end;
  };
  std::string utf_16 = "\xFF\xFE";
  for (const char byte : spec("\r\n", "\xE9")) utf_16 += {byte, '\0'};
  for (const std::string& bytes : {spec("\r", "é"), spec("\r\n", "é"), "\xEF\xBB\xBF" + spec("\n", "é")}) {
    BOOST_TEST(target_of(bytes) == "café");
  }
  BOOST_TEST(refuses([&] { load(spec("\r\n", "\xE9")); }, {"spec.yaml:4", "UTF-8"}));
  BOOST_TEST(refuses([&] { load(utf_16); }, {"spec.yaml:1", "UTF-8"}));
  BOOST_TEST(refuses([&] { load("seed: 1\r\n\rseed: 2\r"); }, {"spec.yaml:3", "twice"}));
}

BOOST_FIXTURE_TEST_CASE(a_tab_as_an_indent_or_a_code_fence_is_named, Specs) {
  BOOST_TEST(refuses([&] { load_with("search:\n\tthreads: 1\n\tpatience: 2"); }, {"spec.yaml:4", "tab"}));
  BOOST_TEST(refuses([&] { load("```yaml\nseed: 1\n```"); }, {"spec.yaml:1", "Markdown"}));
}

BOOST_FIXTURE_TEST_CASE(a_stray_comma_is_refused, Specs) {
  for (const char* yaml : {",", "{seed: 1},", "seed: 1\n...\n,"}) {
    BOOST_TEST(refuses([&] { load(yaml); }, {"spec.yaml:", "stray comma"}));
  }
}

BOOST_FIXTURE_TEST_CASE(a_spec_past_a_limit_is_refused, Specs) {
  const auto doubled = [](const std::string& first, int times) {
    std::string yaml = "a0: &a0 " + first;
    for (int i = 1; i <= times; ++i) yaml += fmt::format("\na{0}: &a{0} [*a{1}, *a{1}]", i, i - 1);
    return yaml;
  };
  BOOST_TEST(refuses([&] { load(doubled("x", 30)); }, {"100000 keys and values"}));
  BOOST_TEST(refuses([&] { load(doubled(std::string(100'000, 'x'), 10)); }, {"aliases expand to over 8 MB"}));
  BOOST_TEST(refuses([&] { load(std::string(10'000, '[') + std::string(10'000, ']')); }, {"nested over 32"}));
  BOOST_TEST(refuses([&] { load(std::string(2'000'000, '#')); }, {"over 1 MB"}));
  Setting spec;
  BOOST_TEST(refuses([&] { set_key(spec, std::string(100'000, '.'), 1); }, {"over 32 parts"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
