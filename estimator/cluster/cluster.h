#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace adanet {

/// The processes that an MPI launcher started together. Rank 0 talks with each of the others, on numbered channels.
/// Any thread may send and receive. Destroying it says goodbye, and waits for the other side's.
class Cluster {
 public:
  /// Null unless this process is one of several. Throws an InputError if it is, and adanet was built without MPI.
  static std::unique_ptr<Cluster> join();

  virtual ~Cluster() = default;

  virtual std::size_t rank() const = 0;
  virtual std::size_t ranks() const = 0;
  virtual std::size_t ranks_on_machine() const = 0;
  /// The lowest rank on the machine of this one.
  virtual std::size_t first_on_machine_of(std::size_t rank) const = 0;
  /// The cores that this rank may run on, each divided among the ranks that may.
  virtual double bound_cores() const = 0;

  virtual void send(std::size_t rank, int channel, std::string_view message) = 0;
  /// Waits for the channel's next message. Nothing once that rank has said goodbye.
  virtual std::optional<std::string> receive(std::size_t rank, int channel) = 0;

  /// Its share of the cores that it is bound to, and of the machine's quota.
  std::size_t threads_for_rank() const;
};

/// Whether `NAME=value` would make a child process take itself for a rank.
bool is_from_mpi_launcher(std::string_view variable);

}  // namespace adanet
