#include "estimator/refit/origin.h"

namespace adanet {

Setting Origin::describe() const {
  return Setting::Map{{"generator", generator}, {"name", builder_name}, {"iteration_number", iteration},
                      {"rows", rows},           {"steps", steps},       {"was_cut_short", was_cut_short}};
}

Origin Origin::read(const Setting& description) {
  return {.generator = description["generator"],
          .builder_name = description["name"].text(),
          .iteration = static_cast<std::size_t>(description["iteration_number"].integer()),
          .rows = static_cast<std::size_t>(description["rows"].integer()),
          .steps = description["steps"].integer(),
          .was_cut_short = description["was_cut_short"].flag()};
}

}  // namespace adanet
