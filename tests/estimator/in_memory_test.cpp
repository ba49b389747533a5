#include <oneapi/tbb/global_control.h>
#include <sys/resource.h>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <future>
#include <latch>
#include <set>
#include <thread>

#include "adanet/base/parallel.h"
#include "adanet/base/random.h"
#include "adanet/machine/threads.h"
#include "adanet/model/model_file.h"
#include "estimator/in_memory.h"
#include "subnetworks/networks/linear.h"
#include "tests/support/checks.h"
#include "tests/support/scratch.h"

extern "C" int openblas_get_num_threads();
extern "C" void openblas_set_num_threads(int threads);

namespace adanet::testing {
namespace {

namespace fs = std::filesystem;

constexpr const char* two_learners = R"(generator:
  type: pool
  candidates: [{type: linear, max_steps: 100}, {type: boosted_trees, max_steps: 20}]
search: {max_iterations: 2, threads: 2}
)";

/// y = x₀ + 2·x₁ + `level`.
struct Plane {
  Plane(std::size_t count, std::uint64_t seed, double level = 0) {
    Random random(seed);
    for (std::size_t row = 0; row < count; ++row) {
      x.insert(x.end(), {random.normal(), random.normal()});
      y.push_back(x[2 * row] + 2 * x[2 * row + 1] + level);
    }
  }
  LabelledNumbers rows() const { return {{x.data(), y.size(), 2}, {y.data(), y.size(), 1}}; }
  SearchSummary search(const InMemorySearch& options) const {
    return search_in_memory(rows().features, rows().labels, options);
  }

  std::vector<double> x;
  std::vector<double> y;
};

struct EachRound final : Observer {
  explicit EachRound(std::function<void(std::int64_t)> action) : act(std::move(action)) {}
  void on_round(std::int64_t round, const Setting::Map& /*metrics*/) override { act(round); }
  std::function<void(std::int64_t)> act;
};

/// Makes an empty folder both the working and the temporary one.
struct Confined : Scratch {
  Confined() {
    fs::current_path(path());
    setenv("TMPDIR", path().c_str(), 1);
  }
  ~Confined() {
    fs::current_path(working);
    setenv("TMPDIR", temporary.c_str(), 1);
  }

  fs::path working = fs::current_path();
  fs::path temporary = fs::temp_directory_path();
};

/// Whether `work` tries to write to a file anywhere. Under a size limit of 0, the kernel signals each attempt.
bool writes_a_file(const std::function<void()>& work) {
  static std::atomic<bool> signalled;
  signalled = false;
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit none{0, usual.rlim_max};
  const auto usual_handler = std::signal(SIGXFSZ, [](int /*signal*/) { signalled = true; });
  setrlimit(RLIMIT_FSIZE, &none);
  std::async(std::launch::async, work).wait();  // which keeps any exception until the limit is lifted
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, usual_handler);
  return signalled;
}

/// Sets its flag after a job's tenth step.
struct Interrupter final : HookMaker, Hook {
  std::unique_ptr<Hook> make(const TrainContext& /*context*/) const override { return std::make_unique<Interrupter>(); }
  void after_step(HookContext& job) override {
    if (job.step == 10) flag = true;
  }
  static inline std::atomic<bool> flag = false;
};

struct WithAssets final : Builder {
  std::string name() const override { return "with_assets"; }
  Subnetwork build(BuildContext& context) const override {
    if (!(std::ofstream(context.assets() / "note.txt") << "mine")) throw std::runtime_error("it cannot write");
    return linear.build(context);
  }
  TrainOpSpec train_op(TrainContext& context) const override { return linear.train_op(context); }
  Linear linear{{}};
};

BOOST_AUTO_TEST_SUITE(searching_in_memory)

BOOST_FIXTURE_TEST_CASE(it_writes_no_file, Confined) {
  const Plane plane(300, 0);
  const auto untouched = fs::file_time_type::clock::now() - std::chrono::hours(1);
  fs::last_write_time(path(), untouched);
  const auto stamp = fs::last_write_time(path());
  SearchSummary summary;
  BOOST_TEST(!writes_a_file([&] { summary = plane.search({.spec = std::string(two_learners) + "debug: {}"}); }));
  BOOST_REQUIRE(summary.iterations == 2);
  BOOST_CHECK(fs::last_write_time(path()) == stamp);
  BOOST_TEST(summary.model_path.empty());
  BOOST_TEST(near(predict_in_memory(summary.model, {plane.x.data(), 2, 2}), {plane.y[0], plane.y[1]}, 0.3));
  BOOST_TEST(writes_a_file([&] { plane.search({.spec = two_learners, .folder = "run"}); }));
}

BOOST_FIXTURE_TEST_CASE(a_folder_changes_nothing_in_the_model, Scratch) {
  const Plane plane(300, 0);
  const SearchSummary kept = plane.search({.spec = two_learners, .folder = path("run")});
  BOOST_TEST(kept.model_path == path("run/model.adanet"));
  BOOST_CHECK(serialize_model(plane.search({.spec = two_learners}).model) == read("run/model.adanet"));
}

BOOST_FIXTURE_TEST_CASE(a_builder_that_asks_for_assets_gets_a_folder_that_is_removed, Confined) {
  const SearchSummary summary = Plane(100, 0).search(
      {.spec =
           "generator: {type: pool, candidates: [with_assets]}\nsearch: {max_iterations: 1, max_iteration_steps: 20}",
       .add_types = [](Registry& registry) {
         registry.add<Builder, WithAssets, NoOptions>("with_assets", "Writes.");
       }});
  BOOST_TEST(summary.model.members.size() == 1U);
  BOOST_TEST(fs::is_empty(path()));
}

BOOST_AUTO_TEST_CASE(it_can_be_interrupted_within_a_job) {
  const InMemorySearch endless{
      .spec =
          "generator: {type: pool, candidates: [{type: linear, max_steps: 1000000000, patience: 0}]}\n"
          "hooks: [interrupter]\nsearch: {max_iterations: 1}",
      .add_types = [](Registry& registry) { registry.add<HookMaker, Interrupter, NoOptions>("interrupter", ""); },
      .interrupt = &Interrupter::flag};
  BOOST_CHECK_THROW(Plane(300, 0).search(endless), Interrupted);
}

BOOST_AUTO_TEST_CASE(validation_and_test_rows_can_come_from_memory_too) {
  const Plane validation(100, 1);
  const Plane test(100, 2, 10);
  const SearchSummary summary =
      Plane(300, 0).search({.spec = two_learners, .validation = validation.rows(), .test = test.rows()});
  BOOST_TEST(summary.model.members.at(0).folds == 1U);
  BOOST_TEST(near(find_score(summary.test_scores.value_or(Scores()), "rmse").value, 10, 0.02));

  const LabelledNumbers narrow{{test.x.data(), 100, 1}, test.rows().labels};
  BOOST_TEST(refuses([&] { Plane(300, 0).search({.spec = two_learners, .test = narrow}); },
                     {"the test arrays", "no column 'column_2'"}));
}

BOOST_AUTO_TEST_CASE(two_searches_at_once_give_what_each_does_alone) {
  std::latch both_begun(2);
  const auto model_of = [&](std::uint64_t seed, bool waits) {
    EachRound observer([&](std::int64_t round) {
      if (waits && round == 0) both_begun.arrive_and_wait();
    });
    return serialize_model(Plane(300, seed).search({.spec = two_learners, .observer = &observer}).model);
  };
  auto first = std::async(std::launch::async, model_of, 1, true);
  const std::string second = model_of(2, true);
  BOOST_CHECK(first.get() == model_of(1, false));
  BOOST_CHECK(second == model_of(2, false));
}

BOOST_AUTO_TEST_CASE(the_hosts_thread_settings_stay_as_they_are) {
  using Control = tbb::global_control;
  const int usual_blas_threads = openblas_get_num_threads();
  openblas_set_num_threads(3);
  const Control hosts_limit(Control::max_allowed_parallelism, 5);
  EachRound observer([&](std::int64_t /*round*/) {
    BOOST_TEST(Control::active_value(Control::max_allowed_parallelism) == 5U);
    BOOST_TEST(openblas_get_num_threads() == 3);
  });
  Plane(300, 0).search({.spec = two_learners, .observer = &observer});
  BOOST_TEST(openblas_get_num_threads() == 3);
  openblas_set_num_threads(usual_blas_threads);
}

BOOST_AUTO_TEST_CASE(the_hosts_limit_takes_no_thread_from_a_search) {
  const tbb::global_control hosts_limit(tbb::global_control::max_allowed_parallelism, 1);
  // No task ends until all have begun.
  constexpr std::size_t threads = 5;
  std::latch all_begun(threads);
  std::array<std::thread::id, threads> ids;
  with_threads(threads, [&] {
    parallel_queue(threads, [&](std::size_t task) {
      ids.at(task) = std::this_thread::get_id();
      all_begun.arrive_and_wait();
    });
  });
  BOOST_TEST(std::set(ids.begin(), ids.end()).size() == threads);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
