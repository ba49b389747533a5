#include "estimator/problem/sample_problem.h"
#include "adanet/data/split/splitter.h"

#include <limits>

namespace adanet {
namespace {

constexpr std::size_t sample_rows = 400;
constexpr ImageShape image{8, 8, 1};

// Each fills in a row and returns its signal, of mean 0 and a spread near 1.

double fill_table_row(std::span<float> row, Random& random) {
  row[0] = static_cast<float>(random.normal());
  row[1] = static_cast<float>(random.normal());
  row[2] = static_cast<float>(1 + random.below(3));
  const double signal = 0.7 * row[0] + 0.4 * row[1] + 0.6 * (row[2] - 2);
  if (random.uniform() < 0.05) row[1] = std::numeric_limits<float>::quiet_NaN();
  return signal;
}

double fill_image(std::span<float> pixels, Random& random) {
  const double brightness = random.normal();
  for (float& pixel : pixels) pixel = static_cast<float>(128 + 30 * brightness + 10 * random.normal());
  return brightness;
}

float label_for(double signal, Task task) {
  if (task == Task::regression) return static_cast<float>(signal);
  if (task == Task::binary) return signal > 0 ? 1 : 0;
  return signal < -0.4 ? 0 : signal < 0.4 ? 1 : 2;
}

Schema sample_schema(Task task, bool of_images) {
  Schema schema{.targets = {{.name = "y", .task = task}}};
  if (task == Task::binary) schema.targets[0].classes = {"no", "yes"};
  if (task == Task::multiclass) schema.targets[0].classes = {"low", "middle", "high"};
  if (of_images) {
    schema.image = image;
    for (std::size_t i = 0; i < image.size(); ++i) schema.features.push_back({"pixel_" + std::to_string(i)});
  } else {
    schema.features = {{"a"},
                       {.name = "b", .has_missing = true},
                       {.name = "colour", .type = ColumnType::categorical, .levels = {"red", "green", "blue"}}};
  }
  return schema;
}

}  // namespace

Problem sample_problem(Task task, bool of_images) {
  Problem problem{.schema = sample_schema(task, of_images)};
  Dataset& data = problem.data = {.features = Matrix(sample_rows, problem.schema.features.size()),
                                  .labels = Matrix(sample_rows, 1)};
  Random random;
  for (std::size_t row = 0; row < sample_rows; ++row) {
    const double signal = (of_images ? fill_image : fill_table_row)(data.features.row(row), random);
    data.labels(row, 0) = label_for(signal + 0.1 * random.normal(), task);
  }
  problem.splits = Splitter(data, task != Task::regression, random).holdout(0.25);
  problem.head = make_head(problem.schema.targets);
  return problem;
}

}  // namespace adanet
