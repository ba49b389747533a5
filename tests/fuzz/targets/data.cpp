#include <stdexcept>
#include <string>

#include "adanet/base/error.h"
#include "adanet/data/checks/leaks.h"
#include "adanet/data/datasets/encoder.h"
#include "adanet/data/datasets/labels.h"
#include "adanet/data/infer/infer.h"
#include "tests/fuzz/targets.h"
#include "tests/support/tables.h"

namespace adanet::testing {

bool use_data(const std::string& path) {
  try {
    Table table = read_table(path, {.others = Reading::either});
    Notices notices;
    Schema schema{.unnamed_columns = table.unnamed_columns};
    if (table.images) {
      schema.image = table.images->image();
      schema.features.resize(table.images->row_size());
    }
    for (const Column& column : table.columns) {
      for (Feature& feature : infer_features(table, column, {}, notices)) schema.features.push_back(std::move(feature));
    }
    if (schema.features.empty()) return false;
    if (Encoder(schema).features(table).rows() != table.rows()) throw std::logic_error("rows were lost");

    Encoder encoder(schema);
    const FileSource file(path);
    const auto batches = file.open(encoder.features_plan());
    for (Table part = batches->next(7); part.rows() > 0; part = batches->next(7)) encoder.features(part);
    if (table.images) return true;

    const TargetRequest target{table.columns.back().name};
    drop_unusable_rows(table, {&target, 1}, "", notices);
    schema.targets.push_back(infer_target(table, target, notices));
    find_leaks(schema, read_dataset(FileSource(path), schema, notices));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace adanet::testing
