#pragma once

#include <optional>
#include <string>

#include "adanet/data/dataset.h"

namespace adanet {

class Archive;

/// Encoded rows in memory that the other processes of a machine can map. It goes when the last of them ends.
struct SharedRows {
  /// Of a file that has no other name, and that is the features followed by an archive of the rest.
  std::string path;
  std::size_t rows = 0;
  std::size_t features = 0;

  /// Moves the features there, a stretch at a time, so that they are never held twice. Throws a StorageError.
  static SharedRows publish(Dataset& data);
  /// Nothing if this process may not see the other's files.
  std::optional<Dataset> map() const;

  void archive(Archive& state);
};

}  // namespace adanet
