#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>
#include "adanet/base/archive.h"
#include "estimator/checkpoints/state_archive.h"
#include "estimator/cluster/shared_rows.h"
#include "estimator/problem/run_basis.h"
#include "subnetworks/job/job.h"
#include "subnetworks/summary_sink.h"

namespace adanet {

// What rank 0 and a worker say to each other during a search.
//
// On the setup channel rank 0 sends a WorkerSetup, and the worker answers with a WorkerGreeting. After that each of the
// worker's threads is a lane with a channel of its own. Rank 0 sends it a JobOrder, and reads JobEvents until one
// ends the job. The first lane to get a job of a new iteration asks for its IterationBriefing.

inline constexpr int setup_channel = 0;

inline int channel_of_lane(std::size_t lane) { return static_cast<int>(lane) + 1; }

struct WorkerSetup {
  Setting spec;
  RunBasis basis;
  /// Those of its machine's first rank. Without them, it reads the tables.
  std::optional<SharedRows> rows;

  void archive(Archive& state) { state.field("spec", spec).field("basis", basis).field("rows", rows); }
};

struct WorkerGreeting {
  /// Why it cannot take part. Otherwise empty.
  std::string error;
  std::size_t lanes = 0;
  /// Of its data, as in RunIdentity.
  std::map<std::string, std::uint64_t> hashes;
  /// From the first of a machine's several ranks.
  std::optional<SharedRows> rows;

  void archive(Archive& state) {
    state.field("error", error).field("lanes", lanes).field("hashes", hashes).field("rows", rows);
  }
};

/// What lets a worker's generator propose the same builders as rank 0's.
struct IterationBriefing {
  /// From `encode_state`.
  std::string search;
  std::optional<Budget::Time> time;
  /// By member that the worker lacks, its jobs' results.
  std::map<std::string, std::vector<std::string>> members;

  void archive(Archive& state) { state.field("search", search).field("time", time).field("members", members); }
};

/// The parts of a JobRequest that a worker cannot know.
struct JobOrder {
  std::size_t iteration = 0;
  std::string builder;
  std::string hparams;
  std::size_t fold = 0;
  Effort effort;
  double seconds = 0;
  double seconds_to_deadline = 0;
  double grace_seconds = 0;
  std::size_t later_rows = 0;
  std::size_t cache_bytes = 0;
  std::size_t most_rows = 0;
  std::string saved_state;

  void archive(Archive& state);
};

/// One call on a SummarySink, to be repeated on rank 0's.
struct SummaryCall {
  enum class Kind : std::uint8_t { begin, scalar, histogram, text };

  Kind kind = Kind::scalar;
  std::string tag;
  std::int64_t step = 0;
  double scalar = 0;
  std::vector<float> values;
  std::string text;

  void repeat_on(SummarySink& sink) const;
  void archive(Archive& state);
};

struct JobEvent {
  /// The last two end the job.
  enum class Kind : std::uint8_t { needs_briefing, warning, checkpoint, result, failure };

  Kind kind = Kind::result;
  /// The names of the members that the worker has, a message, a job's state, its result or its JobFailure.
  std::string contents;
  /// Since the last event.
  std::vector<SummaryCall> summaries;
  /// What the job wrote, by path within the run folder. Sent when it ends.
  std::map<std::string, std::string> files;

  void archive(Archive& state);
};

}  // namespace adanet
