#include "estimator/cluster/mpi_cluster.h"

#include <mpi.h>
#include <algorithm>
#include <chrono>
#include <climits>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <vector>

namespace adanet {
namespace {

constexpr int goodbye_tag = 0;

int tag_of(int channel) { return channel + 1; }

// MPI's own waiting calls spin, which would take a core from the jobs. So every wait here sleeps between looks, for a
// sixteenth of the time that it has waited so far.
class MpiCluster final : public Cluster {
 public:
  MpiCluster() {
    int level = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &level);
    if (level < MPI_THREAD_SERIALIZED)
      throw std::runtime_error("this MPI library cannot be called from several threads");
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &ranks_on_machine_);
    MPI_Comm_free(&machine);
  }

  ~MpiCluster() override {
    std::vector<int> peers;
    for (int peer = 0; peer < ranks_; ++peer) {
      if ((peer == 0) != (rank_ == 0)) peers.push_back(peer);
    }
    for (const int peer : peers) post(peer, goodbye_tag, {});
    for (const int peer : peers) wait_until([&] { return take(peer, goodbye_tag).has_value(); });
    MPI_Finalize();
  }

  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;

  std::size_t rank() const override { return static_cast<std::size_t>(rank_); }
  std::size_t ranks() const override { return static_cast<std::size_t>(ranks_); }
  std::size_t ranks_on_machine() const override { return static_cast<std::size_t>(ranks_on_machine_); }

  void send(std::size_t rank, int channel, std::string_view message) override {
    if (message.size() > INT_MAX) throw std::runtime_error("a job's data is over 2 GB, too much for an MPI message");
    post(static_cast<int>(rank), tag_of(channel), message);
  }

  std::optional<std::string> receive(std::size_t rank, int channel) override {
    const int peer = static_cast<int>(rank);
    std::optional<std::string> message;
    wait_until([&] {
      // Looked for first, because messages arrive in order: whatever came before it is there by then.
      const bool has_left = probe(peer, goodbye_tag).has_value();
      message = take(peer, tag_of(channel));
      return message || has_left;
    });
    return message;
  }

 private:
  template <class Done>
  void wait_until(const Done& done) {
    using namespace std::chrono_literals;
    for (auto waited = 0us;;) {
      if (const std::scoped_lock lock(mutex_); done()) return;
      const auto pause = std::clamp<std::chrono::microseconds>(waited / 16, 50us, 1ms);
      std::this_thread::sleep_for(pause);
      waited += pause;
    }
  }

  void post(int peer, int tag, std::string_view message) {
    MPI_Request request = MPI_REQUEST_NULL;
    wait_until([&] {
      if (request == MPI_REQUEST_NULL)
        MPI_Isend(message.data(), static_cast<int>(message.size()), MPI_BYTE, peer, tag, MPI_COMM_WORLD, &request);
      int done = 0;
      MPI_Test(&request, &done, MPI_STATUS_IGNORE);
      return done != 0;
    });
  }

  /// The size of a message that is waiting.
  static std::optional<int> probe(int peer, int tag) {
    int found = 0;
    MPI_Status status;
    MPI_Iprobe(peer, tag, MPI_COMM_WORLD, &found, &status);
    int size = 0;
    if (found != 0) MPI_Get_count(&status, MPI_BYTE, &size);
    return found != 0 ? std::optional(size) : std::nullopt;
  }

  static std::optional<std::string> take(int peer, int tag) {
    const std::optional<int> size = probe(peer, tag);
    if (!size) return std::nullopt;
    std::string message(static_cast<std::size_t>(*size), '\0');
    MPI_Recv(message.data(), *size, MPI_BYTE, peer, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return message;
  }

  int rank_ = 0;
  int ranks_ = 1;
  int ranks_on_machine_ = 1;
  std::mutex mutex_;
};

}  // namespace

std::unique_ptr<Cluster> join_mpi_cluster() { return std::make_unique<MpiCluster>(); }

}  // namespace adanet
