
#include <boost/test/unit_test.hpp>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "estimator/cluster/cluster.h"
#include "estimator/cluster/shared_rows.h"
#include "estimator/cluster/worker.h"
#include "estimator/search_extras.h"
#include "tests/estimator/runs.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

/// Carries messages between threads that stand for ranks.
struct Post {
  std::mutex mutex;
  std::condition_variable changed;
  /// By sender, receiver and channel.
  std::map<std::tuple<std::size_t, std::size_t, int>, std::deque<std::string>> boxes;
  bool is_closed = false;
  int messages_to_last_rank = 0;
  std::function<void()> before_first_message;
};

/// Ranks 0 and 1 are on one machine, and ranks 2 and 3 on another.
class ThreadRank final : public Cluster {
 public:
  ThreadRank(Post& post, std::size_t rank) : post_(post), rank_(rank) {}

  std::size_t rank() const override { return rank_; }
  std::size_t ranks() const override { return 4; }
  std::size_t ranks_on_machine() const override { return 2; }
  std::size_t first_on_machine_of(std::size_t rank) const override { return rank / 2 * 2; }
  double bound_cores() const override { return 1; }

  void send(std::size_t rank, int channel, std::string_view message) override {
    const std::scoped_lock lock(post_.mutex);
    if (post_.before_first_message) std::exchange(post_.before_first_message, {})();
    post_.messages_to_last_rank += rank == 3 ? 1 : 0;
    post_.boxes[{rank_, rank, channel}].emplace_back(message);
    post_.changed.notify_all();
  }

  std::optional<std::string> receive(std::size_t rank, int channel) override {
    std::unique_lock lock(post_.mutex);
    std::deque<std::string>& box = post_.boxes[{rank, rank_, channel}];
    post_.changed.wait(lock, [&] { return !box.empty() || post_.is_closed; });
    if (box.empty()) return std::nullopt;
    std::string message = std::move(box.front());
    box.pop_front();
    return message;
  }

 private:
  Post& post_;
  std::size_t rank_;
};

struct TwoMachines : Runs {
  Post post;

  void search_together(const Spec& spec) {
    std::vector<std::jthread> workers;
    for (const std::size_t rank : {1, 2, 3}) {
      workers.emplace_back([this, rank] {
        ThreadRank cluster(post, rank);
        serve_search(cluster, nullptr);
      });
    }
    const std::shared_ptr<void> closing(nullptr, [&](void* /*none*/) {
      const std::scoped_lock lock(post.mutex);
      post.is_closed = true;
      post.changed.notify_all();
    });
    ThreadRank first(post, 0);
    search({spec, path("run"), true}, registry, warnings, {.cluster = &first});
  }
};

BOOST_AUTO_TEST_SUITE(machines)

BOOST_AUTO_TEST_CASE(published_rows_are_mapped_and_not_copied) {
  Dataset data{.features = Matrix(3000, 5), .labels = Matrix(3000, 1), .weights = std::vector<float>(3000, 2)};
  data.features(1500, 2) = 7;
  const Matrix original = data.features;
  const std::optional<Dataset> mapped = SharedRows::publish(data).map();
  BOOST_TEST_REQUIRE(mapped.has_value());
  const Dataset& other = mapped.value();  // NOLINT(bugprone-unchecked-optional-access): required above
  BOOST_CHECK(data.features == original);
  BOOST_CHECK(other.features == original);
  BOOST_CHECK(other.weights == data.weights);
  data.features(0, 0) = 3;
  BOOST_TEST(other.features(0, 0) == 3);
  BOOST_TEST(!SharedRows{.path = "/proc/self/fd/0"}.map());
}

BOOST_FIXTURE_TEST_CASE(two_machines_of_two_ranks_give_the_model_of_one_process, TwoMachines) {
  Spec spec = spec_for("flag", networks);
  spec.search.threads = 1;
  const std::string alone = model_of(spec);
  search_together(spec);
  BOOST_CHECK(read("run/model.adanet") == alone);
  BOOST_TEST(post.messages_to_last_rank > 1);
}

BOOST_FIXTURE_TEST_CASE(a_machine_with_other_data_is_an_error, TwoMachines) {
  Spec spec = spec_for("flag", networks);
  spec.search.threads = 1;
  post.before_first_message = [&] { write("train.csv", sample_csv("flag", 400, 1)); };
  BOOST_TEST(refuses([&] { search_together(spec); }, {"rank 2: its data differs"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
