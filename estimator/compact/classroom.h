#pragma once

#include "estimator/compact/student.h"
#include "estimator/compact/student_network.h"
#include "estimator/compact/time_left.h"

namespace adanet::compaction {

/// Trains students on one set of lessons.
class Classroom {
 public:
  /// `real_rows` place the knots. The teacher and the time must outlive it.
  Classroom(const Model& teacher, Dataset lessons, ConstView real_rows, const TimeLeft& time, std::uint64_t seed);

  /// The sizes of network that suit the table, largest first.
  std::vector<StudentNetwork::Size> sizes() const;
  /// Those that best explain what a few trees miss of the lessons. Null if there are none, or time is too short.
  std::shared_ptr<const StudentFormulas> find_formulas(double seconds) const;
  /// Its speed is that of the trained one.
  Student untrained_network(const StudentNetwork::Size& size) const;
  /// About how many rows it could learn from.
  double rows_within(double seconds, const StudentNetwork::Size& size) const;
  Student network(const StudentNetwork::Size& size, double seconds) const;

  struct Grove {
    std::int64_t trees = 1;
    int leaves = 2;
  };
  /// `base`, which may have no parts, and trees that correct it.
  Student with_trees(Student base, Grove grove, double seconds) const;

 private:
  /// As many as are wanted, but at least a fair sample.
  Dataset first_lessons(double wanted) const;
  FoldModel untrained(const Problem& problem, const StudentNetwork::Size& size) const;
  Student::Part train(const Builder& builder, const Problem& problem, double seconds) const;

  const Model& teacher_;
  const TimeLeft& time_;
  std::uint64_t seed_;
  Problem problem_;
  Knots knots_;
};

}  // namespace adanet::compaction
