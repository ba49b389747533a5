#include "estimator/cluster/worker.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "adanet/base/parallel.h"
#include "adanet/base/thrown.h"
#include "adanet/machine/threads.h"
#include "adanet/registry/resolve.h"
#include "adanet/system/files.h"
#include "adanet/system/temporary_folder.h"
#include "estimator/checkpoints/run_identity.h"
#include "estimator/cluster/messages.h"
#include "estimator/folder/run_files.h"
#include "estimator/folder/watchers.h"
#include "estimator/iteration/proposals.h"
#include "estimator/jobs/job_failure.h"
#include "estimator/jobs/job_store.h"
#include "estimator/problem/load_problem.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;
using Kind = JobEvent::Kind;

/// One lane's line to rank 0. Summaries wait here, and go with the next event.
class Line {
 public:
  Line(Cluster& cluster, int channel) : cluster_(cluster), channel_(channel) {}

  std::optional<std::string> receive() { return cluster_.receive(0, channel_); }

  void send(JobEvent event) {
    event.summaries = std::exchange(summaries_, {});
    cluster_.send(0, channel_, Archive::encode(event));
  }

  std::unique_ptr<SummarySink> open_summaries() { return std::make_unique<Recorder>(summaries_); }

 private:
  struct Recorder final : SummarySink {
    explicit Recorder(std::vector<SummaryCall>& destination) : calls(destination) {}

    void begin(std::int64_t step) override { calls.push_back({.kind = SummaryCall::Kind::begin, .step = step}); }
    void scalar(const std::string& tag, double value, std::int64_t step) override {
      calls.push_back({.kind = SummaryCall::Kind::scalar, .tag = tag, .step = step, .scalar = value});
    }
    void histogram(const std::string& tag, std::span<const float> values, std::int64_t step) override {
      calls.push_back(
          {.kind = SummaryCall::Kind::histogram, .tag = tag, .step = step, .values = {values.begin(), values.end()}});
    }
    void text(const std::string& tag, const std::string& text, std::int64_t step) override {
      calls.push_back({.kind = SummaryCall::Kind::text, .tag = tag, .step = step, .text = text});
    }

    std::vector<SummaryCall>& calls;
  };

  Cluster& cluster_;
  int channel_;
  std::vector<SummaryCall> summaries_;
};

std::map<std::string, std::string> files_under(const fs::path& folder) {
  std::map<std::string, std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(folder)] = read_file(entry.path());
  }
  return files;
}

JobEvent event_of(JobFailure failure) { return {Kind::failure, Archive::encode(failure)}; }

class Worker {
 public:
  Worker(const WorkerSetup& setup, const std::atomic<bool>* interrupt)
      : registry_(built_in_registry(plugins_of(setup.spec))),
        spec_(without_test_rows(resolve<Spec>(setup.spec, registry_))),
        components_(make_components(spec_, registry_)),
        problem_(load(setup)),
        interrupt_(interrupt) {}

  std::map<std::string, std::uint64_t> hashes() const { return identify_run(spec_, problem_).hashes; }

  SharedRows share_rows() { return SharedRows::publish(problem_.data); }

  void serve(Line line) {
    while (const auto message = line.receive()) {
      JobEvent ending;
      try {
        JobOrder order;
        Archive::decode(*message, order);
        const TemporaryFolder folder;
        ending = attempt(order, folder.path(), line);
        ending.files = files_under(folder.path());
      } catch (const std::exception& error) {
        // This rank is at fault, not the candidate.
        ending = event_of({JobFailure::Kind::storage, error.what()});
      }
      line.send(std::move(ending));
    }
  }

 private:
  static Spec without_test_rows(Spec spec) {
    spec.data.test.reset();
    spec.data.test_labels.reset();
    return spec;
  }

  Problem load(const WorkerSetup& setup) const {
    std::optional<Dataset> rows = setup.rows ? setup.rows->map() : std::nullopt;
    return rows ? problem_on(std::move(*rows), setup.basis, spec_, registry_)
                : load_problem(spec_, registry_, {.basis = &setup.basis}).problem;
  }

  JobEvent attempt(const JobOrder& order, const fs::path& folder, Line& line) {
    try {
      JobResult result = run(order, folder, line);
      return {Kind::result, Archive::encode(result)};
    } catch (...) {
      return event_of(JobFailure::current());
    }
  }

  JobResult run(const JobOrder& order, const fs::path& folder, Line& line) {
    const Deadline deadline = Deadline::in(order.seconds_to_deadline).unless(interrupt_);
    JobServices services{.assets = [&] { return folder / run_files::assets; },
                         .hooks = watching_hooks(spec_, folder),
                         .open_summaries = [&](const std::string&, std::size_t) { return line.open_summaries(); },
                         .warn = [&](const std::string& text) { line.send({Kind::warning, text}); }};
    services.hooks.insert(services.hooks.end(), components_.hooks.begin(), components_.hooks.end());
    const auto save = [&](const std::string& state) { line.send({Kind::checkpoint, state}); };
    const Builder& builder = builder_for(order, line);
    return run_job({.builder = builder,
                    .problem = problem_,
                    .previous_ensemble = state_.best.ensemble,
                    .seed = spec_.seed,
                    .iteration = order.iteration,
                    .fold = order.fold,
                    .max_iteration_steps = spec_.search.max_iteration_steps,
                    .effort = order.effort,
                    .seconds = order.seconds,
                    .deadline = deadline,
                    .later_rows = order.later_rows,
                    .grace_seconds = order.grace_seconds,
                    .cache_bytes = order.cache_bytes,
                    .most_rows = order.most_rows,
                    .keep_last_layer = components_.needs_last_layers(),
                    .services = std::move(services),
                    .checkpoints = {order.saved_state, save, spec_.search.checkpoint_seconds}});
  }

  // Rank 0 ends all jobs of one iteration before it sends any of the next, so none is running when the state changes.
  const Builder& builder_for(const JobOrder& order, Line& line) {
    const std::scoped_lock lock(mutex_);
    if (builders_.empty() || order.iteration != state_.iterations.size()) catch_up(line);
    for (const auto& builder : builders_) {
      if (builder->name() == order.builder && builder->hparams().to_string() == order.hparams) return *builder;
    }
    throw std::runtime_error("another rank's generator did not propose it; a generator must be deterministic");
  }

  void catch_up(Line& line) {
    const std::vector<Member> known = state_.best.ensemble.members;
    std::vector<std::string> names;
    for (const Member& member : known) names.push_back(member->name);
    line.send({Kind::needs_briefing, Archive::encode(names)});
    IterationBriefing briefing;
    Archive::decode(line.receive().value_or(""), briefing);
    builders_.clear();
    state_ = decode_state(briefing.search, [&](const std::string& builder, std::size_t iteration) {
      const std::string name = subnetwork_name(iteration, builder);
      const auto found = std::ranges::find(known, name, &FrozenSubnetwork::name);
      return found != known.end() ? *found : decode_member(builder, iteration, briefing.members.at(name));
    });
    builders_ =
        generate_builders(*components_.generator, problem_, state_, budget_of(spec_.search, briefing.time), spec_.seed);
  }

  Registry registry_;
  Spec spec_;
  Components components_;
  Problem problem_;
  const std::atomic<bool>* interrupt_;
  std::mutex mutex_;
  SearchState state_;
  Builders builders_;
};

}  // namespace

void serve_search(Cluster& cluster, const std::atomic<bool>* interrupt) {
  const auto message = cluster.receive(0, setup_channel);
  if (!message) return;
  WorkerSetup setup;
  Archive::decode(*message, setup);
  const Setting& threads = std::as_const(setup.spec)["search"]["threads"];
  WorkerGreeting greeting{.lanes = threads.is_null() ? cluster.threads_for_rank()
                                                     : static_cast<std::size_t>(threads.integer())};
  with_threads(greeting.lanes, [&] {
    std::optional<Worker> worker;
    try {
      greeting.hashes = worker.emplace(setup, interrupt).hashes();
      if (!setup.rows && cluster.ranks_on_machine() > 1) greeting.rows = worker->share_rows();
    } catch (...) {
      greeting.error = thrown_message();
    }
    cluster.send(0, setup_channel, Archive::encode(greeting));
    if (worker)
      parallel_queue(greeting.lanes, [&](std::size_t lane) { worker->serve({cluster, channel_of_lane(lane)}); });
  });
}

}  // namespace adanet
