#pragma once

#include "subnetworks/generator.h"

namespace adanet {

struct AutoOptions {
  void declare(OptionList& /*options*/) {}
};

/// Proposes networks that grow in size, then stops.
class Auto final : public Generator {
 public:
  Builders generate(const GeneratorContext& context) const override;
};

}  // namespace adanet
