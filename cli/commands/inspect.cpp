#include "adanet/model/inspect.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>

#include "adanet/model/model_file.h"
#include "adanet/options/json.h"
#include "adanet/text/text.h"
#include "cli/commands.h"
#include "cli/output.h"

namespace adanet::cli {
namespace {

std::string some_of(const Setting& names) {
  constexpr std::size_t most = 6;
  std::vector<std::string> shown;
  for (const Setting& name : names.items()) {
    if (shown.size() < most) shown.push_back(in_quotes(name.text()));
  }
  if (names.items().size() > most) shown.push_back(fmt::format("and {} more", names.items().size() - most));
  return fmt::format("{}", fmt::join(shown, ", "));
}

void print_columns(const Setting& model) {
  for (const Setting& target : model["targets"].items()) {
    const std::string classes = some_of(target["classes"]);
    std::cout << fmt::format("Predicts {}: {}{}{}\n", in_quotes(target["name"].text()), target["task"].text(),
                             classes.empty() ? "" : ", with the classes ", classes);
  }
  std::cout << "\nColumns\n";
  TextTable rows;
  for (const Setting& column : model["columns"].items()) {
    const std::string trend = column["monotone"].is_null() ? "" : ", monotone " + column["monotone"].text();
    rows.push_back({column["name"].text(),
                    column["type"].text() + trend + (column["has_missing"].flag() ? ", with missing values" : ""),
                    column["unit"].is_null() ? some_of(column["levels"]) : "in " + in_quotes(column["unit"].text())});
  }
  print_table(rows);
}

std::string speed_of(const Setting& described) {
  return describe_speed({described["predict_microseconds"].number(), described["one_row_microseconds"].number()});
}

void print_member(const Setting& member) {
  std::vector<std::string> layers;
  for (const Setting& layer : member["layers"].items())
    layers.push_back(brief(layer["op"]) + " " + brief(layer["width"]));
  std::cout << '\n' << printable(member["name"].text()) << '\n';
  print_table({{"chosen", brief(member["reason"])},
               {"folds", brief(member["folds"])},
               {"speed", speed_of(member)},
               {"layers", fmt::format("{}", fmt::join(layers, " > "))},
               {"options", member["hparams"].to_string()}});
}

}  // namespace

void run_inspect(const InspectArguments& arguments) {
  const Model loaded = load_model(arguments.model);
  const Setting model = inspect(loaded);
  if (arguments.json) {
    std::cout << to_json(model);
    return;
  }
  print_columns(model);
  std::cout << '\n';
  print_members(model);
  std::cout << "It takes " << speed_of(model) << ".\n";
  std::cout << '\n';
  print_scores(model);
  print_aims(loaded.schema);
  for (const Setting& member : model["members"].items()) print_member(member);
  TextTable rows;
  for (const Setting& choice : model["iterations"].items()) {
    rows.push_back({brief(choice["iteration"]), brief(choice["ensemble"]), brief(choice["reason"])});
  }
  if (!rows.empty()) std::cout << "\nIterations\n";
  print_table(rows);
}

}  // namespace adanet::cli
