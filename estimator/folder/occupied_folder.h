#pragma once

#include "adanet/base/error.h"

namespace adanet {

/// A search was given a folder that holds something else. It needs another, or to be told to overwrite this one, and
/// only its caller knows how the user would say so.
class OccupiedFolder : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace adanet
