#include "adanet/data/table/table_writer.h"

#include <algorithm>
#include <charconv>

namespace adanet {

TableWriter::Kind kind_of_names(std::span<const std::string> names) {
  const auto is_integer = [](const std::string& name) {
    std::int64_t number = 0;
    std::from_chars(name.data(), name.data() + name.size(), number);
    return std::to_string(number) == name;
  };
  const auto is_truth = [](const std::string& name) { return name == "False" || name == "True"; };
  if (std::ranges::all_of(names, is_integer)) return TableWriter::Kind::integer;
  return std::ranges::all_of(names, is_truth) ? TableWriter::Kind::truth : TableWriter::Kind::text;
}

}  // namespace adanet
