#include "heads/head_type.h"

#include "adanet/base/error.h"
#include "adanet/text/text.h"

namespace adanet {

void HeadOptions::declare(OptionList& options) {
  options.add("target", target, "The column or columns to predict (--target).").required();
  options.add("weight", weight, "Among several heads, what this one's loss is multiplied by.").above(0);
}

std::vector<TargetRequest> request_targets(const HeadOptions& options, const TargetRequest& pattern) {
  if (options.target.empty()) throw InputError("head.target: name at least one column");
  std::vector<TargetRequest> requests;
  for (const std::string& name : options.target) {
    if (std::ranges::count(options.target, name) > 1) {
      throw InputError("head.target: " + in_quotes(name) + " is given twice");
    }
    requests.emplace_back(pattern).name = name;
  }
  return requests;
}

}  // namespace adanet
