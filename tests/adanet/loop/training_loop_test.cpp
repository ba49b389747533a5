#include "adanet/loop/training_loop.h"
#include <fmt/format.h>
#include <boost/test/unit_test.hpp>
#include "adanet/loop/csv_sink.h"
#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

using Lines = std::vector<std::string>;

/// A process whose state is the sum of its rounds' data, and a record of all that the loop does with it.
struct Recorded : StateManager<int>, MetricSink {
  Lines events;
  std::map<std::int64_t, RoundMetrics> released;
  std::optional<Saved> stored;
  int readings = 0;
  int last_round = 100;

  TrainingLoop<int, int> loop{.process = {[this] {
                                            events.emplace_back("initialize");
                                            return 1000;
                                          },
                                          [this](int& state, int data) -> std::optional<RoundMetrics> {
                                            if (data > 10 * last_round) return std::nullopt;
                                            events.push_back(fmt::format("next {} {}", state, data));
                                            state += data;
                                            return RoundMetrics{{"sum", state}};
                                          }},
                              .select_data = [](std::int64_t round) { return static_cast<int>(10 * round); },
                              .total_rounds = 2,
                              .clock = [this] { return 10.0 * (readings++ % 2); }};

  void add_evaluation() {
    loop.evaluate = [this](int state, int data) {
      events.push_back(fmt::format("evaluate {} {}", state, data));
      return RoundMetrics{{"score", state * 0.5}};
    };
    loop.select_evaluation_data = [](std::int64_t round) { return static_cast<int>(-round); };
  }

  std::optional<Saved> load_latest() override {
    events.emplace_back("load");
    return stored;
  }
  void save(const int& state, std::int64_t version) override {
    events.push_back(fmt::format("save {} {}", state, version));
  }
  void release(std::int64_t round, const RoundMetrics& metrics) override {
    events.push_back(fmt::format("release {}", round));
    released[round] = metrics;
  }

  const Lines& run() const {
    run_training_loop(loop);
    return events;
  }
};

const auto each = boost::test_tools::per_element();

BOOST_AUTO_TEST_SUITE(training_loop)

BOOST_FIXTURE_TEST_CASE(a_fresh_start_initializes_once_evaluates_round_0_and_saves_version_0, Recorded) {
  add_evaluation();
  loop.state_manager = this;
  loop.total_rounds = 0;
  BOOST_TEST(run() == (Lines{"load", "initialize", "evaluate 1000 0", "save 1000 0"}), each);
}

BOOST_FIXTURE_TEST_CASE(each_round_selects_its_data_and_goes_on_from_the_one_before, Recorded) {
  BOOST_TEST(run_training_loop(loop) == 1030);
  BOOST_TEST(events == (Lines{"initialize", "next 1000 10", "next 1010 20"}), each);
}

BOOST_FIXTURE_TEST_CASE(evaluation_runs_every_k_rounds_on_the_updated_state, Recorded) {
  add_evaluation();
  loop.rounds_per_evaluation = 2;
  loop.total_rounds = 3;
  BOOST_TEST(run() == (Lines{"initialize", "evaluate 1000 0", "next 1000 10", "next 1010 20", "evaluate 1030 -2",
                             "next 1030 30"}),
             each);
}

BOOST_FIXTURE_TEST_CASE(sinks_get_typed_metrics_in_order_and_the_clock_is_read_twice_in_a_phase, Recorded) {
  add_evaluation();
  loop.sinks = {this};
  loop.total_rounds = 1;
  run();
  BOOST_CHECK(released.at(0) ==
              (RoundMetrics{{"evaluation/score", 500.0}, {"evaluation/evaluation_time_in_seconds", 10.0}}));
  BOOST_CHECK(released.at(1) == (RoundMetrics{{"sum", 1010},
                                              {"training_time_in_seconds", 10.0},
                                              {"round_number", 1},
                                              {"evaluation/score", 505.0},
                                              {"evaluation/evaluation_time_in_seconds", 10.0}}));
  BOOST_TEST(!released[1][1].second.is_integer());
  BOOST_TEST(released[1][2].second.is_integer());
  BOOST_TEST(readings == 6);
}

BOOST_FIXTURE_TEST_CASE(every_sink_gets_each_round_once_and_round_0_only_with_evaluation, Recorded) {
  loop.sinks = {this, this};
  loop.total_rounds = 1;
  BOOST_TEST(run() == (Lines{"initialize", "next 1000 10", "release 1", "release 1"}), each);
}

BOOST_FIXTURE_TEST_CASE(a_saved_version_is_loaded_once_and_later_rounds_are_released_and_then_saved, Recorded) {
  stored = {7, 2};
  loop.state_manager = this;
  loop.sinks = {this};
  loop.total_rounds = 4;
  BOOST_TEST(run() == (Lines{"load", "next 7 30", "release 3", "save 37 3", "next 37 40", "release 4", "save 77 4"}),
             each);
}

BOOST_FIXTURE_TEST_CASE(a_finished_run_does_nothing, Recorded) {
  stored = {7, 2};
  loop.state_manager = this;
  BOOST_TEST(run() == Lines{"load"}, each);
}

BOOST_FIXTURE_TEST_CASE(the_last_round_is_saved_also_when_the_process_says_that_it_is_done, Recorded) {
  loop.state_manager = this;
  loop.rounds_per_saving = 2;
  loop.total_rounds.reset();
  last_round = 3;
  run();
  std::erase_if(events, [](const std::string& event) { return !event.starts_with("save"); });
  BOOST_TEST(events == (Lines{"save 1000 0", "save 1030 2", "save 1060 3"}), each);
}

BOOST_FIXTURE_TEST_CASE(a_csv_sink_replaces_a_round_that_it_sees_again, Scratch) {
  CsvSink first(path("metrics.csv"));
  first.release(0, {{"score", 0.5}});
  first.release(1, {{"name", "a, b"}, {"round_number", 1}, {"score", 0.25}});
  first.release(2, {{"name", "lost"}});
  first.release(3, {{"name", "lost"}});
  CsvSink(path("metrics.csv")).release(2, {{"name", "c"}, {"score", 0.125}});
  BOOST_TEST(read("metrics.csv") == "round_number,name,score\n0,,0.5\n1,\"a, b\",0.25\n2,c,0.125\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
