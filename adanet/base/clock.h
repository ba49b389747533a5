#pragma once

#include <atomic>
#include <chrono>
#include <cmath>
#include <limits>
#include <stdexcept>

#pragma GCC visibility push(default)
namespace adanet {

/// Seconds on a steady clock, from an arbitrary start.
inline double now_in_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class Stopwatch {
 public:
  Stopwatch() = default;
  /// As if it had been started that long ago.
  explicit Stopwatch(double seconds) : start_(now_in_seconds() - seconds) {}

  double seconds() const { return now_in_seconds() - start_; }

 private:
  double start_ = now_in_seconds();
};

/// Abandons work that has no useful partial result once its deadline has passed.
class OutOfTime : public std::runtime_error {
 public:
  OutOfTime() : std::runtime_error("time ran out") {}
};

/// Abandons work because the user asked the search to stop.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("the search was interrupted") {}
};

/// A moment by which work should end. The default never comes.
class Deadline {
 public:
  Deadline() = default;
  static Deadline in(double seconds) { return Deadline(now_in_seconds() + seconds); }

  bool is_set() const { return std::isfinite(moment_); }
  double seconds_left() const { return is_set() ? moment_ - now_in_seconds() : moment_; }
  bool passed() const { return seconds_left() <= 0; }
  Deadline earlier_by(double seconds) const { return Deadline(moment_ - seconds, interrupt_); }

  /// The same moment, but work is also abandoned once `interrupt` is set. It may be null.
  Deadline unless(const std::atomic<bool>* interrupt) const { return Deadline(moment_, interrupt); }
  bool interrupted() const { return interrupt_ != nullptr && *interrupt_; }

  void throw_if_passed() const {
    if (interrupted()) throw Interrupted();
    if (passed()) throw OutOfTime();
  }

 private:
  explicit Deadline(double moment, const std::atomic<bool>* interrupt = nullptr)
      : moment_(moment), interrupt_(interrupt) {}

  double moment_ = std::numeric_limits<double>::infinity();
  const std::atomic<bool>* interrupt_ = nullptr;
};

}  // namespace adanet
#pragma GCC visibility pop
