#pragma once

#include <stdexcept>

#pragma GCC visibility push(default)
namespace adanet {

/// A fault in what the user supplied: a flag, a spec, a table or a model file. The message names the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A column of a typed table holds something that no model can read, such as lists.
class ColumnTypeError : public InputError {
 public:
  using InputError::InputError;
};

/// Results could not be stored, as on a full disk. It ends a search, where another error would cost one candidate.
class StorageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A graph was put together wrongly. The message names the op and the shapes, or the parameter.
class GraphError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

}  // namespace adanet
#pragma GCC visibility pop
