#pragma once

#include <unordered_map>

#include "adanet/data/dataset.h"
#include "adanet/data/infer.h"
#include "adanet/data/table_reader.h"

namespace adanet {

/// Finds a cell among known levels: by its spelling, or else by its number, so that 1.0 finds 1.
class LevelIndex {
 public:
  explicit LevelIndex(const std::vector<std::string>& levels);
  std::optional<std::size_t> find(const std::string& cell) const;

 private:
  std::unordered_map<std::string, std::size_t> by_spelling_;
  std::unordered_map<double, std::size_t> by_number_;
};

/// Turns tables into what a model reads. Columns match by name, in any order. The schema must outlive it.
class Encoder {
 public:
  explicit Encoder(const Schema& schema);

  ReadingPlan features_plan() const;
  /// The same with the target, and the weights if there are any.
  ReadingPlan labelled_plan() const;

  Matrix features(const Table& table);
  /// Every row must have a label.
  Dataset labelled(const Table& table);

  /// Counts of the unknown categories and new gaps in everything encoded so far.
  Notices warnings() const;

 private:
  struct Surprises {
    std::size_t unknown = 0;
    std::size_t gaps = 0;
  };

  std::vector<float> encode(const Table& table, std::size_t feature);
  Matrix labels(const Table& table) const;
  static Matrix labels(const Table& table, const Target& target);
  std::vector<float> weights(const Table& table) const;

  const Schema& schema_;
  std::vector<LevelIndex> levels_;
  std::vector<Surprises> surprises_;
};

/// Drops the rows that have no label, with a notice. Throws an InputError if that leaves none.
void drop_unlabelled(Table& table, const std::string& target, Notices& notices);

/// A labelled file as a model of this schema sees it.
Dataset read_dataset(const std::filesystem::path& path, const Schema& schema, Notices& notices);

}  // namespace adanet
