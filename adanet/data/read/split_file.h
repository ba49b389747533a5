#pragma once

#include <array>
#include <filesystem>
#include <map>

#include "adanet/data/table/table.h"

namespace adanet {

/// Says which rows of a table are for training and which for testing, by the lines that they start on.
class SplitFile {
 public:
  enum class Part : std::uint8_t { train, test, unused };
  using Parts = std::map<std::size_t, Part>;

  /// Reads the columns `line` and `part`.
  explicit SplitFile(const std::filesystem::path& path);
  static std::string to_csv(const Parts& parts);

  /// Leaves only that part's rows. Throws an InputError if there are none, or if a listed line is no row of the table.
  void keep(Part part, Table& table, Notices& notices) const;

 private:
  std::string name_;
  Parts parts_;
};

constexpr std::array<const char*, 3> names_of(SplitFile::Part /*any*/) { return {"train", "test", "unused"}; }

}  // namespace adanet
