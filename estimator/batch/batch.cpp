#include "estimator/batch/batch.h"

#include <algorithm>
#include <mutex>
#include <thread>

#include "adanet/base/archive.h"
#include "adanet/machine/machine.h"
#include "adanet/model/model_file.h"
#include "adanet/system/files.h"
#include "estimator/batch/batch_folder.h"
#include "estimator/batch/batch_inputs.h"
#include "estimator/batch/batch_page.h"
#include "estimator/batch/search_process.h"
#include "estimator/cluster/cluster.h"
#include "estimator/lineage/query.h"
#include "estimator/report/findings/findings_file.h"
#include "estimator/store/run_records.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;

constexpr int orders_channel = 0;

MachineShare share_of_rank(const Cluster& cluster, std::optional<std::size_t> threads) {
  return {threads.value_or(cluster.threads_for_rank()), cluster.ranks_on_machine()};
}

class Batch {
 public:
  explicit Batch(const BatchRequest& request)
      : request_(request), folder_(request.folder), runs_(request.plan.runs), tables_(split_tables()), inputs_(runs_) {
    for (const BatchRun& run : runs_)
      rows_.push_back({.name = run.name, .group = run.group, .choices = run.choices, .placement = run.placement});
    scores_.resize(runs_.size());
  }

  BatchTable run() && {
    if (request_.overwrite) {
      for (const BatchRun& run : runs_) folder_.supersede(run.name);
      if (request_.on_marked) request_.on_marked();
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      if (is_finished(runs_[i])) {
        record(i, "", true);
      } else {
        pending_.push_back(i);
      }
    }
    run_pending();
    BatchTable table = tabulate(std::move(rows_));
    if (const auto& outer = request_.plan.outer) {
      table.comparisons = compare_methods(scores_, tables_, outer->baseline.value_or(""));
      write_methods(folder_.methods(), table);
    }
    write_summary(folder_.summary(), table);
    write_batch_page(folder_.page(), table);
    return table;
  }

 private:
  std::vector<ExperimentTable> split_tables() {
    const auto& outer = request_.plan.outer;
    return outer ? write_outer_splits(runs_, *outer, folder_.splits(), request_.overwrite)
                 : std::vector<ExperimentTable>();
  }

  // A run whose spec or table has changed, or whose model is damaged, is left to `adanet search`. That grows or mends
  // it, or says why it cannot.
  bool is_finished(const BatchRun& run) const {
    if (folder_.is_superseded(run.name)) return false;
    const fs::path folder = folder_.run(run.name);
    try {
      load_model(folder);
      return read_lineage(folder)["model"]["status"] == name_of(RunStatus::finished) &&
             read_file(folder_.spec(run.name)) == inputs_.spec_with_hashes(run.spec);
    } catch (const InputError&) {
      return false;
    }
  }

  /// A spec has this name until its search has succeeded.
  fs::path unconfirmed(const std::string& name) const { return folder_.spec(name).replace_extension(".pending"); }

  void run_pending() {
    if (pending_.empty()) return;
    std::vector<std::jthread> lanes;
    const auto add_local_lane = [&](MachineShare share) {
      lanes.emplace_back([=, this] {
        work([&](const SearchOrder& order) {
          return run_search_process(request_.program, order, share, request_.interrupt);
        });
      });
    };
    if (Cluster* cluster = request_.cluster) {
      add_local_lane(share_of_rank(*cluster, request_.threads));
      for (std::size_t rank = 1; rank < cluster->ranks(); ++rank) {
        lanes.emplace_back([=, this] {
          work([&](SearchOrder order) {
            cluster->send(rank, orders_channel, Archive::encode(order));
            return cluster->receive(rank, orders_channel).value_or("its rank has stopped");
          });
        });
      }
      return;
    }
    const Lanes room = lanes_for(runs_, request_.threads);
    const std::size_t count = std::min(room.count, pending_.size());
    for (std::size_t lane = 0; lane < count; ++lane) add_local_lane({room.threads, count});
  }

  bool is_interrupted() const { return request_.interrupt != nullptr && *request_.interrupt; }

  void work(const std::function<std::string(const SearchOrder&)>& search) {
    for (std::size_t next = next_++; next < pending_.size() && !is_interrupted(); next = next_++) {
      const BatchRun& run = runs_[pending_[next]];
      std::string error;
      try {
        inputs_.require_unchanged(run.spec);
        if (fs::exists(folder_.spec(run.name))) fs::rename(folder_.spec(run.name), unconfirmed(run.name));
        write_file(unconfirmed(run.name), inputs_.spec_with_hashes(run.spec));
        error = search({unconfirmed(run.name), folder_.run(run.name), folder_.log(run.name),
                        folder_.is_superseded(run.name), run.spec.search.memory_limit.has_value()});
        if (!error.empty() && is_interrupted()) return;
        inputs_.require_unchanged(run.spec);
        if (error.empty()) fs::rename(unconfirmed(run.name), folder_.spec(run.name));
      } catch (const std::exception& failure) {
        error = failure.what();
      }
      folder_.reinstate(run.name);  // A search that was refused has left the old results.
      if (!error.empty()) record_refusal(folder_.run(run.name), run.spec, error);
      record(pending_[next], error, false);
    }
  }

  void record(std::size_t index, const std::string& error, bool was_skipped) {
    const std::scoped_lock lock(mutex_);
    BatchTable::Run& row = rows_[index];
    row.error = error;
    try {
      if (error.empty()) {
        const Setting lineage = read_lineage(folder_.run(row.name));
        row.seconds = lineage["model"]["duration"].number();
        row.metrics = lineage["metric"].entries();
        // Only the findings say which way each metric is better.
        if (row.placement)
          scores_[index] = {*row.placement, reporting::load_findings(folder_.run(row.name)).test_scores};
      }
    } catch (const InputError& damage) {
      row.error = damage.what();
    }
    row.status = row.error.empty() ? RunStatus::finished : RunStatus::failed;
    if (request_.on_run) request_.on_run(row, was_skipped);
  }

  const BatchRequest& request_;
  BatchFolder folder_;
  std::vector<BatchRun> runs_;
  std::vector<ExperimentTable> tables_;
  BatchInputs inputs_;
  /// For each run of an experiment. One that has not finished has no scores.
  std::vector<SplitScores> scores_;
  std::vector<BatchTable::Run> rows_;
  std::vector<std::size_t> pending_;
  std::atomic<std::size_t> next_ = 0;
  std::mutex mutex_;
};

}  // namespace

Lanes lanes_for(std::span<const BatchRun> runs, std::optional<std::size_t> threads) {
  const std::size_t total = threads.value_or(available_cores());
  std::size_t asked = 0;
  for (const BatchRun& run : runs) asked = std::max<std::size_t>(asked, run.spec.search.threads.value_or(0));
  const std::size_t each = std::clamp<std::size_t>(asked > 0 ? asked : total / runs.size(), 1, total);
  return {std::min(total / each, runs.size()), each};
}

BatchTable run_batch(const BatchRequest& request) { return Batch(request).run(); }

void serve_batch(Cluster& cluster, std::span<const std::string> program, std::optional<std::size_t> threads,
                 const std::atomic<bool>* interrupt) {
  while (const auto message = cluster.receive(0, orders_channel)) {
    SearchOrder order;
    Archive::decode(*message, order);
    cluster.send(0, orders_channel, run_search_process(program, order, share_of_rank(cluster, threads), interrupt));
  }
}

}  // namespace adanet
