#include <stdexcept>

#include "adanet/base/error.h"
#include "estimator/batch/batch_file.h"
#include "estimator/iteration/components.h"
#include "estimator/spec/spec_file.h"
#include "estimator/spec/yaml.h"
#include "tests/fuzz/targets.h"

namespace adanet::testing {
namespace {

// A run folder keeps the spec in this way, and resuming reads it.
void require_round_trip(const Spec& spec, const Registry& registry) {
  const std::string yaml = to_yaml(to_setting(spec));
  try {
    if (to_yaml(to_setting(resolve_spec(parse_yaml(yaml, "written"), registry))) != yaml)
      throw std::logic_error("a spec read back changed:\n" + yaml);
  } catch (const InputError& error) {
    throw std::logic_error(std::string("a spec could not be read back: ") + error.what() + '\n' + yaml);
  }
}

}  // namespace

bool use_spec(const std::string& path) {
  static const Registry registry = built_in_registry();
  try {
    const Setting written = read_spec_file(path);
    if (written.to_string().find("plugins") != std::string::npos) return false;  // a batch would load them
    if (!written["base"].is_null()) return !read_batch_file(path).runs.empty();
    const Spec spec = resolve_spec(written, registry);
    require_round_trip(spec, registry);
    make_components(spec, registry);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace adanet::testing
