#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "adanet/base/clock.h"
#include "adanet/loop/metric_sink.h"

namespace adanet {

/// Anything that learns in rounds.
template <class State, class Data>
struct Process {
  std::function<State()> initialize;
  /// Advances the state by one round. Without metrics it says that it is done, and has left the state as it was.
  std::function<std::optional<RoundMetrics>(State&, const Data&)> next;
};

/// Keeps versions of a state. Version r is the state after round r.
template <class State>
class StateManager {
 public:
  struct Saved {
    State state;
    std::int64_t version = 0;
  };

  virtual ~StateManager() = default;
  virtual std::optional<Saved> load_latest() = 0;
  virtual void save(const State& state, std::int64_t version) = 0;
};

/// Runs a process, after the model of TensorFlow Federated's `run_training_process`. Only the first two are needed.
template <class State, class Data, class EvaluationData = Data>
struct TrainingLoop {
  Process<State, Data> process;
  std::function<Data(std::int64_t round)> select_data;
  /// Unset: until the process is done.
  std::optional<std::int64_t> total_rounds;

  std::function<RoundMetrics(const State&, const EvaluationData&)> evaluate;
  std::function<EvaluationData(std::int64_t round)> select_evaluation_data = [](auto) { return EvaluationData(); };
  std::int64_t rounds_per_evaluation = 1;

  StateManager<State>* state_manager = nullptr;
  std::int64_t rounds_per_saving = 1;
  std::vector<MetricSink*> sinks;
  std::function<double()> clock = now_in_seconds;
};

namespace loop_phases {

void append_training(RoundMetrics& metrics, std::int64_t round, double seconds);
void append_evaluation(RoundMetrics& metrics, const RoundMetrics& evaluation, double seconds);

template <class Loop, class State>
void evaluate_and_release(const Loop& loop, const State& state, std::int64_t round, RoundMetrics metrics) {
  if (loop.evaluate && round % loop.rounds_per_evaluation == 0) {
    const double start = loop.clock();
    const RoundMetrics evaluation = loop.evaluate(state, loop.select_evaluation_data(round));
    append_evaluation(metrics, evaluation, loop.clock() - start);
  }
  if (metrics.empty()) return;
  for (MetricSink* sink : loop.sinks) sink->release(round, metrics);
}

template <class State, class Data, class EvaluationData>
typename StateManager<State>::Saved start(const TrainingLoop<State, Data, EvaluationData>& loop) {
  if (loop.state_manager != nullptr) {
    if (auto saved = loop.state_manager->load_latest()) return std::move(*saved);
  }
  State state = loop.process.initialize();
  evaluate_and_release(loop, state, 0, {});
  if (loop.state_manager != nullptr) loop.state_manager->save(state, 0);
  return {std::move(state), 0};
}

}  // namespace loop_phases

/// Starts afresh or from the latest saved version, and returns the last state.
template <class State, class Data, class EvaluationData>
State run_training_loop(const TrainingLoop<State, Data, EvaluationData>& loop) {
  auto [state, round] = loop_phases::start(loop);
  std::int64_t saved_round = round;
  while (!loop.total_rounds || round < *loop.total_rounds) {
    const double start = loop.clock();
    std::optional<RoundMetrics> metrics = loop.process.next(state, loop.select_data(round + 1));
    if (!metrics) break;
    loop_phases::append_training(*metrics, ++round, loop.clock() - start);
    // Released before it is saved, so that a crash between the two repeats a round and never loses one.
    loop_phases::evaluate_and_release(loop, state, round, std::move(*metrics));
    if (loop.state_manager != nullptr && round % loop.rounds_per_saving == 0) {
      loop.state_manager->save(state, saved_round = round);
    }
  }
  if (loop.state_manager != nullptr && saved_round != round) loop.state_manager->save(state, round);
  return std::move(state);
}

}  // namespace adanet
