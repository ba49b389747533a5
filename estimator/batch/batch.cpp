#include "estimator/batch/batch.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <thread>

#include "adanet/base/archive.h"
#include "adanet/base/files.h"
#include "adanet/base/hash.h"
#include "adanet/base/machine.h"
#include "adanet/model/model_file.h"
#include "estimator/batch/batch_folder.h"
#include "estimator/batch/search_process.h"
#include "estimator/cluster/cluster.h"
#include "estimator/lineage/query.h"
#include "estimator/report/batch_page.h"
#include "estimator/run_records.h"
#include "estimator/spec_file.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;

constexpr int orders_channel = 0;

MachineShare share_of_rank(const Cluster& cluster, std::optional<std::size_t> threads) {
  return {threads.value_or(cluster.threads_for_rank()), cluster.ranks_on_machine()};
}

std::vector<std::string> tables_of(const Spec& spec) {
  std::vector<std::string> paths{spec.data.train};
  for (const auto& path :
       {spec.data.train_labels, spec.data.test, spec.data.test_labels, spec.validation.file, spec.validation.labels}) {
    if (path) paths.push_back(*path);
  }
  return paths;
}

class Batch {
 public:
  explicit Batch(const BatchRequest& request) : request_(request), folder_(request.folder) {
    for (const BatchRun& run : request.runs) {
      rows_.push_back({.name = run.name, .group = run.group, .choices = run.choices});
      for (const std::string& table : tables_of(run.spec)) {
        if (!table_hashes_.contains(table)) table_hashes_[table] = hash_of_file(table).value_or(0);
      }
    }
  }

  BatchTable run() && {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      if (is_finished(request_.runs[i])) {
        record(i, "", true);
      } else {
        pending_.push_back(i);
      }
    }
    run_pending();
    BatchTable table = tabulate(std::move(rows_));
    write_summary(folder_.summary(), table);
    write_batch_page(folder_.page(), table);
    return table;
  }

 private:
  // The hashes in the first line make a changed table look like a changed spec.
  std::string spec_with_hashes(const Spec& spec) const {
    std::string text = "# tables:";
    for (const std::string& table : tables_of(spec)) text += fmt::format(" {:016x}", table_hashes_.at(table));
    return text + "\n" + spec_to_yaml(spec);
  }

  // A run whose spec or table has changed is left to `adanet search`, which grows it or says why it cannot.
  bool is_finished(const BatchRun& run) const {
    const fs::path folder = folder_.run(run.name);
    try {
      return !request_.overwrite && read_lineage(folder)["model"]["status"] == name_of(RunStatus::finished) &&
             fs::exists(folder / model_file_name) && read_file(folder_.spec(run.name)) == spec_with_hashes(run.spec);
    } catch (const InputError&) {
      return false;
    }
  }

  /// A spec has this name until its search has succeeded.
  fs::path unconfirmed(const std::string& name) const { return folder_.spec(name).replace_extension(".pending"); }

  // Every run gets as many threads, so that runs under a time limit can be compared.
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
    const std::size_t total = request_.threads.value_or(available_cores());
    std::size_t asked = 0;
    for (const std::size_t i : pending_)
      asked = std::max<std::size_t>(asked, request_.runs[i].spec.search.threads.value_or(0));
    const std::size_t each = std::clamp<std::size_t>(asked > 0 ? asked : total / rows_.size(), 1, total);
    const std::size_t count = std::min(total / each, pending_.size());
    for (std::size_t lane = 0; lane < count; ++lane) add_local_lane({each, count});
  }

  bool is_interrupted() const { return request_.interrupt != nullptr && *request_.interrupt; }

  void work(const std::function<std::string(const SearchOrder&)>& search) {
    for (std::size_t next = next_++; next < pending_.size() && !is_interrupted(); next = next_++) {
      const BatchRun& run = request_.runs[pending_[next]];
      std::string error;
      try {
        fs::remove(folder_.spec(run.name));
        write_file(unconfirmed(run.name), spec_with_hashes(run.spec));
        error = search({unconfirmed(run.name), folder_.run(run.name), folder_.log(run.name), request_.overwrite,
                        run.spec.search.memory_limit.has_value()});
        if (error.empty()) fs::rename(unconfirmed(run.name), folder_.spec(run.name));
      } catch (const std::exception& failure) {
        error = failure.what();
      }
      if (!error.empty() && is_interrupted()) return;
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
      }
    } catch (const InputError& damage) {
      row.error = damage.what();
    }
    row.status = row.error.empty() ? RunStatus::finished : RunStatus::failed;
    if (request_.on_run) request_.on_run(row, was_skipped);
  }

  const BatchRequest& request_;
  BatchFolder folder_;
  std::map<std::string, std::uint64_t> table_hashes_;
  std::vector<BatchTable::Run> rows_;
  std::vector<std::size_t> pending_;
  std::atomic<std::size_t> next_ = 0;
  std::mutex mutex_;
};

}  // namespace

BatchTable run_batch(const BatchRequest& request) { return Batch(request).run(); }

void serve_batch(Cluster& cluster, const fs::path& program, std::optional<std::size_t> threads,
                 const std::atomic<bool>* interrupt) {
  while (const auto message = cluster.receive(0, orders_channel)) {
    SearchOrder order;
    Archive::decode(*message, order);
    cluster.send(0, orders_channel, run_search_process(program, order, share_of_rank(cluster, threads), interrupt));
  }
}

}  // namespace adanet
