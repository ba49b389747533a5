#include "estimator/spec/yaml.h"

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "estimator/batch/batch_file.h"
#include "estimator/spec/spec_file.h"
#include "tests/support/checks.h"
#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

using Texts = std::vector<std::string>;

struct Yaml : Scratch {
  Registry registry = built_in_registry();

  /// Flags supply the table and the target where the text has none.
  Spec load(const std::string& yaml, const Texts& assignments = {}) const {
    Setting written = read_spec_file(write("spec.yaml", yaml));
    set_key(written, "data.train", "t.csv");
    if (written["head"]["target"].is_null()) set_key(written, "head.target", "y");
    for (const std::string& assignment : assignments) assign_key(written, assignment);
    return resolve_spec(written, registry);
  }
};

BOOST_FIXTURE_TEST_SUITE(yaml, Yaml)

BOOST_AUTO_TEST_CASE(a_quote_that_is_left_open_is_refused_with_its_line) {
  for (const std::string quote : {"\"", "'"}) {
    for (std::string text :
         {"seed: 1\nlineage:\n  note: `first\nvalidation: none\n", "seed: 1\nlineage:\n  note: `first\n  disk: 5`\n",
          "seed: 1\nlineage:\n  note: `first\n  by: `me`\n",
          "seed: 1\nlineage:\n  note: `first\nvalidation: none # not 5`\n", "data:\n  ignore:\n  - `a\n  - b`\n",
          "data:\n  ignore: [\n    `a,\n    b`]\n",
          "seed: 1\ndata: {}\nlineage: {note: `first}\nhead: {target: y`}\n"}) {
      std::ranges::replace(text, '`', quote[0]);
      BOOST_TEST(refuses([&] { load(text); }, {"spec.yaml:3:", "quote", "closed"}), text);
      BOOST_TEST(refuses([&] { read_batch_file(write("batch.yaml", text)); }, {"batch.yaml:3:", "quote"}), text);
    }
    BOOST_TEST(refuses([&] { load("", {"lineage.note=" + quote + "first"}); }, {"--set", "never closed"}));
  }
}

BOOST_AUTO_TEST_CASE(quoted_text_may_go_on_in_indented_lines) {
  for (const char* text : {"lineage:\n  note: 'it''s\n    long'", "lineage:\n  note:\n    \"it's\n    long\"",
                           "lineage: {note: \"it's\n  long\"}", "lineage:\n  note: it's long"}) {
    BOOST_TEST(load(text).lineage.at("note") == "it's long");
  }
}

BOOST_AUTO_TEST_CASE(a_word_for_null_can_name_a_cell_or_a_column) {
  for (const std::string word : {"NULL", "Null", "null", "~"}) {
    BOOST_TEST(load("data: {missing: " + word + "}").data.format.missing == Texts{word});
    BOOST_TEST(load("", {"data.missing=" + word}).data.format.missing == Texts{word});
    BOOST_TEST(load("", {"data.ignore=[a, " + word + "]"}).data.ignore == (Texts{"a", word}));
    BOOST_TEST(load("data: {types: {" + word + ": text}}").data.types.contains(word));
    BOOST_TEST(load("head: {target: " + word + "}").head.setting["target"].to_string() == "[" + word + "]");
    BOOST_CHECK(load("data: {weight: '" + word + "'}").data.weight == word);
    BOOST_CHECK(load("data: {weight: !!str " + word + " }").data.weight == word);
  }
  BOOST_TEST(load("", {"head.positive=NULL"}).head.setting["positive"].text() == "NULL");
  BOOST_CHECK(load("validation: {group: Null}").validation.group == "Null");
}

BOOST_AUTO_TEST_CASE(elsewhere_null_or_nothing_leaves_a_key_unset) {
  const Setting plain = to_setting(load(""));
  for (const std::string word : {"NULL", "Null", "null", "~", ""}) {
    BOOST_CHECK(to_setting(load(fmt::format(
                    "validation: {0}\ndata:\n  test: {0}\n  types:\n    a: {0}\nsearch:\n  threads: {0}", word))) ==
                plain);
  }
  BOOST_CHECK(to_setting(load("data: {weight: w, ignore: null}\nlineage:\n  note:", {"data.weight=null"})) == plain);

  const auto [runs, outer] = read_batch_file(
      write("batch.yaml", "base: {data: {train: t.csv}, head: {target: y}}\nmatrix: {data.weight: [null, w]}"));
  BOOST_CHECK(!runs.at(0).spec.data.weight);
  BOOST_CHECK(runs.at(1).spec.data.weight == "w");
}

BOOST_AUTO_TEST_CASE(marks_of_missing_values_need_no_quotes_after_set) {
  for (const std::string mark : {"?", "-", "---", "...", "*", "!", "|", "#N/A"}) {
    BOOST_TEST(load("", {"data.missing=" + mark}).data.format.missing == Texts{mark});
  }
}

BOOST_AUTO_TEST_CASE(text_that_yaml_would_drop_is_refused) {
  BOOST_TEST(refuses([&] { load("data:\n  weight: !important"); }, {"spec.yaml:2", "tag"}));
  BOOST_TEST(refuses([&] { load("data: {types: {zip:categorical}}"); }, {"space after the colon"}));
  BOOST_TEST(refuses([&] { load("data:\n  missing:\n  - #N/A"); }, {"spec.yaml:3", "quotes"}));
}

BOOST_AUTO_TEST_CASE(numbers_flags_and_keywords_have_their_usual_spellings) {
  for (const std::string ten : {"10", "+10", "010", "1_0", "0xA", "0o12", "1e1", "'10'"}) {
    BOOST_TEST(load("seed: " + ten).seed == 10U);
  }
  for (const std::string yes : {"YES", "On", "y", "TRUE"})
    BOOST_TEST(load("search: {force_grow: " + yes + "}").search.force_grow);
  for (const std::string type : {"SIMPLE_DNN", "simple-dnn", "Simple DNN"}) {
    BOOST_TEST(load("generator: " + type).generator.setting["type"].text() == "simple_dnn");
  }
  BOOST_CHECK(load("data: {separator: Tab}").data.format.separator == Separator::tab);
  BOOST_TEST(refuses([&] { load("validation: None"); }, {"the word none"}));
}

BOOST_AUTO_TEST_CASE(spaces_and_quotes_from_a_web_page_are_read_as_they_look) {
  const Spec spec = load(
      "data:\n\u00A0\u00A0ignore:\u00A0[\"a,\u00A0b\",\u00A0c\u00A0d,\u00A0“e”]\u00A0\n\t\n\t# note\n"
      "  missing:\n  -\tx\nseed\u00A0:\t4");
  BOOST_TEST(spec.data.ignore == (Texts{"a,\u00A0b", "c\u00A0d", "e"}));
  BOOST_TEST(spec.data.format.missing == Texts{"x"});
  BOOST_TEST(spec.seed == 4U);
  BOOST_TEST(refuses([&] { load("data: {missing: [“1,5”]}"); }, {"curly quote", "straight"}));
}

BOOST_AUTO_TEST_CASE(text_that_is_not_utf_8_is_still_written_as_yaml) {
  BOOST_TEST(to_yaml(Setting::Map{{"train", "caf\xE9.csv"}}) == "train: \"caf\uFFFD.csv\"\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
