#include "estimator/compact/describe_compact.h"

#include <fmt/format.h>

#include "estimator/compact/compact.h"

namespace adanet::compaction {

Model describe_compact(Model model, const Model& ensemble, Setting::Map scores) {
  const Setting& before = ensemble.description;
  const bool is_student = model.description["members"].is_list();
  Setting::List members;
  std::string architecture = "|";
  for (const MemberInfo& member : model.members) {
    for (Setting described : (is_student ? model.description : before)["members"].items()) {
      if (described["name"] != Setting(member.name)) continue;
      described.entry("weight") = member.weight;
      described.entry("folds") = member.folds;
      architecture += fmt::format(" {} |", described["builder_name"].to_string());
      members.push_back(std::move(described));
    }
  }
  Setting description = Setting::Map{{"ensemble", is_student ? "student" : "thinned"},
                                     {"iteration", before["iteration"]},
                                     {"global_step", before["global_step"]},
                                     {"architecture", members.empty() ? "| |" : architecture},
                                     {"members", std::move(members)},
                                     {"scored_on", "estimated"},
                                     {"metrics", std::move(scores)},
                                     {"constant_metrics", before["constant_metrics"]},
                                     {compacted_from, Setting::Map{{"members", ensemble.members.size()},
                                                                   {"scored_on", before["scored_on"]},
                                                                   {"metrics", before["metrics"]}}}};
  if (!before["labels"].is_null()) description.entry("labels") = before["labels"];
  model.description = std::move(description);
  model.schema = ensemble.schema;
  model.training_row_sketch = ensemble.training_row_sketch;
  return model;
}

}  // namespace adanet::compaction
