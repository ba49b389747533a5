#pragma once

#include <list>
#include <mutex>

#include "adanet/predict/predictor.h"

namespace adanet {

/// A session for each thread that is predicting. It allocates only when more threads borrow at once than ever before.
class SessionPool {
 public:
  /// The predictor must outlive it.
  explicit SessionPool(const Predictor& predictor) : predictor_(predictor) { idle_.emplace_back(predictor); }

  /// A session that is out of the pool while this lives. Splicing lists allocates nothing.
  class Loan {
   public:
    explicit Loan(SessionPool& pool) : pool_(pool) {
      if (const std::scoped_lock lock(pool.mutex_); !pool.idle_.empty()) {
        held_.splice(held_.begin(), pool.idle_, pool.idle_.begin());
      }
      if (held_.empty()) held_.emplace_back(pool.predictor_);
    }
    ~Loan() {
      const std::scoped_lock lock(pool_.mutex_);
      pool_.idle_.splice(pool_.idle_.begin(), held_);
    }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;

    Predictor::Session& session() { return held_.front(); }

   private:
    SessionPool& pool_;
    std::list<Predictor::Session> held_;
  };

 private:
  const Predictor& predictor_;
  std::mutex mutex_;
  std::list<Predictor::Session> idle_;
};

}  // namespace adanet
