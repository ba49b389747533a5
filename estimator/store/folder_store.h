#pragma once

#include "adanet/loop/csv_sink.h"
#include "estimator/cluster/workers.h"
#include "estimator/folder/watchers.h"
#include "estimator/store/run_records.h"
#include "estimator/store/run_store.h"

namespace adanet {

/// Keeps a run in a folder, from which another process can go on with it.
class FolderStore final : public RunStore {
 public:
  struct Request {
    std::filesystem::path folder;
    bool overwrite = false;
    /// Of this process.
    Stopwatch clock;
    const std::atomic<bool>* interrupt = nullptr;
    /// Other ranks, whose jobs' files come to the folder too. May be null.
    Cluster* cluster = nullptr;
  };

  /// Locks the folder if it exists. Throws an InputError if it cannot be used.
  FolderStore(Request request, const Registry& registry, Observer& observer);

  std::optional<LoadedData> reload(Spec& spec, const Tables& tables) override;
  void open(const SearchParts& parts) override;

  std::optional<EndedSearch> recall() override;
  void amend(const SearchState& state, const SearchSummary& summary) override;

  void begin() override;
  StateManager<SearchState>* states() override { return &checkpoints_; }
  std::vector<MetricSink*> sinks() override;

  void begin_iteration(const SearchState& state, Allowance& allowance) override;
  void end_iteration(const SearchState& state) override;
  void keep_last_state(const SearchState& state) override { checkpoints_.catch_up(state); }
  void abandon_iteration(const SearchState& state) override;

  void keep_model(const SearchState& state, const Model& model) override;
  void finish(const SearchState& state, const SearchSummary& summary) override;
  void note_interruption() override;
  void note_failure(const std::string& error) override;

  std::filesystem::path model_path() const override { return folder_.model_path(); }
  double earlier_seconds() const override { return checkpoints_.clock().earlier_seconds; }
  double closing_seconds() const override;
  std::string report_page() const override;

 private:
  /// What exists once the store is open.
  struct Opened {
    Opened(const SearchParts& search, const RunFolder& folder);

    SearchParts parts;
    Watchers watchers;
    /// These two are for a search that has not already ended.
    std::optional<RunRecords> records;
    std::optional<CsvSink> metrics;
  };

  void warn(const std::string& message) const;
  Setting limits() const;
  RunRecords& records() { return *opened_->records; }

  Request request_;
  const Registry& registry_;
  Observer& observer_;
  RunFolder folder_;
  Checkpoints checkpoints_;
  std::optional<Workers> workers_;
  std::optional<Opened> opened_;
  bool starts_again_ = false;
  bool has_new_encoding_ = false;
  bool has_lost_model_ = false;
};

}  // namespace adanet
