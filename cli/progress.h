#pragma once

#include <string>

#include "estimator/checkpoints/run_clock.h"
#include "estimator/iteration/observer.h"
#include "estimator/search.h"

namespace adanet::cli {

/// Shows a search on standard error: a line for each iteration, and on a terminal a live bar beneath them.
class ProgressDisplay final : public Observer {
 public:
  /// When `quiet`, only warnings show.
  ProgressDisplay(bool quiet, const SearchRequest& request);
  ~ProgressDisplay() override { clear_bar(); }
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;

  void on_start(const Problem& problem, const Spec& spec) override;
  void on_warning(const std::string& message) override;
  void on_candidates(std::size_t iteration, const Builders& builders) override;
  void on_progress(double done) override;
  void on_resume(std::size_t iterations, double seconds) override;
  void on_round(std::int64_t round, const Setting::Map& metrics) override;

 private:
  void print(const std::string& line);
  void clear_bar();

  bool quiet_;
  bool overwrites_;
  bool is_terminal_;
  RunClock clock_;
  SearchSpec limits_;
  std::size_t iteration_ = 0;
  std::string activity_;
  bool bar_is_shown_ = false;
  double last_shown_ = 0;
};

}  // namespace adanet::cli
