#include "adanet/loop/training_loop.h"

namespace adanet::loop_phases {

void append_training(RoundMetrics& metrics, std::int64_t round, double seconds) {
  metrics.emplace_back("training_time_in_seconds", seconds);
  metrics.emplace_back("round_number", round);
}

void append_evaluation(RoundMetrics& metrics, const RoundMetrics& evaluation, double seconds) {
  for (const auto& [name, value] : evaluation) metrics.emplace_back("evaluation/" + name, value);
  metrics.emplace_back("evaluation/evaluation_time_in_seconds", seconds);
}

}  // namespace adanet::loop_phases
