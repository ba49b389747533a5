#pragma once

#include <cstdint>
#include <string>

namespace adanet {

class Archive;

/// What a job threw, as a value that can be sent between ranks.
struct JobFailure {
  /// A builder may be a plugin's, so whatever is none of the others is just that candidate's `fault`.
  enum class Kind : std::uint8_t { fault, out_of_time, interrupted, storage };

  Kind kind = Kind::fault;
  std::string message;

  /// Of the exception that is being handled.
  static JobFailure current();

  /// Otherwise it costs only its candidate.
  bool ends_search() const { return kind == Kind::interrupted || kind == Kind::storage; }

  /// Throws an exception of the same kind.
  [[noreturn]] void raise() const;

  void archive(Archive& state);
};

}  // namespace adanet
