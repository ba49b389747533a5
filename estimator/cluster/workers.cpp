#include "estimator/cluster/workers.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/base/error.h"
#include "adanet/system/files.h"
#include "estimator/cluster/messages.h"
#include "estimator/jobs/job_failure.h"

namespace adanet {
namespace {

using Kind = JobEvent::Kind;

JobOrder order_for(const JobRequest& request) {
  return {.iteration = request.iteration,
          .builder = request.builder.name(),
          .hparams = request.builder.hparams().to_string(),
          .fold = request.fold,
          .effort = request.effort,
          .seconds = request.seconds,
          .seconds_to_deadline = request.deadline.seconds_left(),
          .grace_seconds = request.grace_seconds,
          .later_rows = request.later_rows,
          .cache_bytes = request.cache_bytes,
          .most_rows = request.most_rows,
          .saved_state = request.checkpoints.saved};
}

JobResult outcome_of(const JobEvent& event, std::size_t rank) {
  if (event.kind == Kind::failure) {
    JobFailure failure;
    Archive::decode(event.contents, failure);
    if (failure.kind == JobFailure::Kind::storage) failure.message = fmt::format("rank {}: {}", rank, failure.message);
    failure.raise();
  }
  JobResult result;
  Archive::decode(event.contents, result);
  return result;
}

WorkerGreeting greeting_from(Cluster& cluster, std::size_t rank, const RunIdentity& identity) {
  WorkerGreeting greeting{.error = "it has stopped"};
  if (const auto message = cluster.receive(rank, setup_channel)) Archive::decode(*message, greeting);
  if (greeting.error.empty() && greeting.hashes != identity.hashes) greeting.error = "its data differs from rank 0's";
  if (!greeting.error.empty()) throw InputError(fmt::format("rank {}: {}", rank, greeting.error));
  return greeting;
}

}  // namespace

// Each machine's first rank loads the table, and the others then map its rows.
Workers::Workers(Cluster& cluster, const Spec& spec, LoadedData& loaded, const RunIdentity& identity)
    : cluster_(cluster), problem_(loaded.problem) {
  std::vector<std::optional<SharedRows>> rows_by_rank(cluster.ranks());
  if (cluster.ranks_on_machine() > 1) rows_by_rank.front() = SharedRows::publish(loaded.problem.data);
  std::vector<std::size_t> firsts;
  std::vector<std::size_t> others;
  for (std::size_t rank = 1; rank < cluster.ranks(); ++rank)
    (cluster.first_on_machine_of(rank) == rank ? firsts : others).push_back(rank);
  for (const std::vector<std::size_t>& ranks : {firsts, others}) {
    for (const std::size_t rank : ranks) {
      WorkerSetup setup{to_setting(spec), loaded.basis, rows_by_rank[cluster.first_on_machine_of(rank)]};
      cluster.send(rank, setup_channel, Archive::encode(setup));
    }
    for (const std::size_t rank : ranks) {
      WorkerGreeting greeting = greeting_from(cluster, rank, identity);
      rows_by_rank[rank] = std::move(greeting.rows);
      for (std::size_t lane = 0; lane < greeting.lanes; ++lane) lanes_.push_back({rank, channel_of_lane(lane)});
    }
  }
  // When jobs are few, the first lanes get them, so those should be on different ranks.
  std::ranges::stable_sort(lanes_, {}, &Lane::channel);
}

void Workers::begin_iteration(const SearchState& state, std::optional<Budget::Time> time, const JobStore& store,
                              std::filesystem::path run_folder) {
  state_ = &state;
  time_ = time;
  store_ = &store;
  run_folder_ = std::move(run_folder);
}

std::string Workers::briefing(const std::string& known_members) const {
  std::vector<std::string> known;
  Archive::decode(known_members, known);
  // Generators and jobs see neither of these.
  SearchState state = *state_;
  state.library.clear();
  state.best.logits = {};
  IterationBriefing briefing{encode_state(state), time_};
  for (const Member& member : state.best.ensemble.members) {
    if (std::ranges::count(known, member->name) == 0)
      briefing.members[member->name] = store_->read_results(member->name, problem_);
  }
  return Archive::encode(briefing);
}

void Workers::write_files(const std::map<std::string, std::string>& files) const {
  try {
    for (const auto& [name, contents] : files) {
      make_folder((run_folder_ / name).parent_path());
      write_file(run_folder_ / name, contents);
    }
  } catch (const std::runtime_error& error) {
    throw StorageError(error.what());
  }
}

JobResult Workers::run(std::size_t lane, const JobRequest& request) const {
  request.deadline.throw_if_passed();
  const auto [rank, channel] = lanes_.at(lane);
  const JobServices& services = request.services;
  const auto summaries =
      services.open_summaries
          ? services.open_summaries(subnetwork_name(request.iteration, request.builder.name()), request.fold)
          : std::make_unique<SummarySink>();
  JobOrder order = order_for(request);
  cluster_.send(rank, channel, Archive::encode(order));

  // The worker waits for each event to be taken, so the job is heard out even after something here has failed.
  std::exception_ptr trouble;
  while (const auto message = cluster_.receive(rank, channel)) {
    JobEvent event;
    Archive::decode(*message, event);
    std::string reply;
    try {
      for (const SummaryCall& call : event.summaries) call.repeat_on(*summaries);
      summaries->flush();
      write_files(event.files);
      if (event.kind == Kind::needs_briefing) reply = briefing(event.contents);
      if (event.kind == Kind::warning) services.warn(event.contents);
      if (event.kind == Kind::checkpoint) request.checkpoints.save(event.contents);
    } catch (...) {
      trouble = std::current_exception();
    }
    if (event.kind == Kind::needs_briefing) cluster_.send(rank, channel, reply);
    if (event.kind < Kind::result) continue;
    if (trouble) std::rethrow_exception(trouble);
    return outcome_of(event, rank);
  }
  throw StorageError(fmt::format("rank {} stopped before it had sent a job's result", rank));
}

}  // namespace adanet
