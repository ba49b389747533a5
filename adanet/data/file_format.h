#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "adanet/data/schema.h"

#pragma GCC visibility push(default)
namespace adanet {

class OptionList;

/// Sentences for the user about what was inferred, dropped or changed.
using Notices = std::vector<std::string>;

enum class Separator : std::uint8_t { infer, comma, semicolon, tab, pipe, whitespace };
constexpr std::array<const char*, 6> names_of(Separator /*any*/) {
  return {"infer", "comma", "semicolon", "tab", "pipe", "whitespace"};
}

enum class Decimal : std::uint8_t { infer, point, comma };
constexpr std::array<const char*, 3> names_of(Decimal /*any*/) { return {"infer", "point", "comma"}; }

/// What a column holds.
enum class ColumnKind : std::uint8_t { numeric, categorical, date, text };
constexpr std::array<const char*, 4> names_of(ColumnKind /*any*/) { return {"numeric", "categorical", "date", "text"}; }

/// What the user says about how a table is written. All else is inferred from the file.
struct FileFormat {
  Separator separator = Separator::infer;
  std::optional<bool> quotes;
  std::optional<std::string> encoding;
  std::optional<bool> header;
  std::optional<std::size_t> skip_lines;
  Decimal decimal = Decimal::infer;
  DateOrder date_order = DateOrder::infer;
  std::vector<std::string> missing;

  void declare(OptionList& options);
};

}  // namespace adanet
#pragma GCC visibility pop
