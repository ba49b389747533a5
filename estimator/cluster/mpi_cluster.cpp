#include "estimator/cluster/mpi_cluster.h"

#include <mpi.h>
#include <sched.h>
#include <algorithm>
#include <chrono>
#include <climits>
#include <cstring>
#include <deque>
#include <map>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <vector>

#include "adanet/base/error.h"

namespace adanet {
namespace {

constexpr int goodbye_tag = 0;

int tag_of(int channel) { return channel + 1; }

// Launchers bind ranks to a core each, or several to one socket, or all to a container's cores.
double share_of_bound_cores(MPI_Comm machine) {
  cpu_set_t bound;
  if (sched_getaffinity(0, sizeof bound, &bound) != 0) std::memset(&bound, 0xFF, sizeof bound);
  std::vector<int> own(CPU_SETSIZE);
  for (int core = 0; core < CPU_SETSIZE; ++core) own[core] = CPU_ISSET(core, &bound) ? 1 : 0;
  std::vector<int> users(CPU_SETSIZE);
  MPI_Allreduce(own.data(), users.data(), CPU_SETSIZE, MPI_INT, MPI_SUM, machine);
  double share = 0;
  for (int core = 0; core < CPU_SETSIZE; ++core) share += own[core] != 0 ? 1.0 / users[core] : 0;
  return share;
}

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
    if (ranks_ == 1) {
      MPI_Finalize();
      throw InputError("the launcher is not of the MPI library that adanet was built with, so the ranks cannot meet");
    }
    inboxes_.resize(ranks());
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &ranks_on_machine_);
    bound_cores_ = share_of_bound_cores(machine);
    int first = 0;
    MPI_Allreduce(&rank_, &first, 1, MPI_INT, MPI_MIN, machine);
    firsts_.resize(ranks());
    MPI_Allgather(&first, 1, MPI_INT, firsts_.data(), 1, MPI_INT, MPI_COMM_WORLD);
    MPI_Comm_free(&machine);
  }

  ~MpiCluster() override {
    std::vector<int> peers;
    for (int peer = 0; peer < ranks_; ++peer) {
      if ((peer == 0) != (rank_ == 0)) peers.push_back(peer);
    }
    for (const int peer : peers) post(peer, goodbye_tag, {});
    // What nobody has asked for is taken too: its sender may be waiting, and MPI cannot end with a message under way.
    wait_until([&] { return std::ranges::count_if(peers, [&](int peer) { return !collect(peer).has_left; }) == 0; });
    MPI_Finalize();
  }

  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;

  std::size_t rank() const override { return static_cast<std::size_t>(rank_); }
  std::size_t ranks() const override { return static_cast<std::size_t>(ranks_); }
  std::size_t ranks_on_machine() const override { return static_cast<std::size_t>(ranks_on_machine_); }
  std::size_t first_on_machine_of(std::size_t rank) const override {
    return static_cast<std::size_t>(firsts_.at(rank));
  }
  double bound_cores() const override { return bound_cores_; }

  void send(std::size_t rank, int channel, std::string_view message) override {
    if (message.size() > INT_MAX) throw std::runtime_error("a job's data is over 2 GB, too much for an MPI message");
    post(static_cast<int>(rank), tag_of(channel), message);
  }

  std::optional<std::string> receive(std::size_t rank, int channel) override {
    std::optional<std::string> message;
    wait_until([&] {
      Inbox& inbox = collect(static_cast<int>(rank));
      std::deque<std::string>& waiting = inbox.by_tag[tag_of(channel)];
      if (waiting.empty()) return inbox.has_left;
      message = std::move(waiting.front());
      waiting.pop_front();
      return true;
    });
    return message;
  }

 private:
  struct Inbox {
    std::map<int, std::deque<std::string>> by_tag;
    bool has_left = false;
  };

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
      collect(peer);  // MPI need not buffer, so two ranks that both only sent could wait for ever
      int done = 0;
      MPI_Test(&request, &done, MPI_STATUS_IGNORE);
      return done != 0;
    });
  }

  // MPI keeps a rank's messages in order only among those that match one receive. So all are taken with any tag, and
  // nothing can come after the goodbye.
  Inbox& collect(int peer) {
    Inbox& inbox = inboxes_[static_cast<std::size_t>(peer)];
    for (;;) {
      int found = 0;
      MPI_Status status;
      MPI_Iprobe(peer, MPI_ANY_TAG, MPI_COMM_WORLD, &found, &status);
      if (found == 0) return inbox;
      int size = 0;
      MPI_Get_count(&status, MPI_BYTE, &size);
      std::string& message = inbox.by_tag[status.MPI_TAG].emplace_back(static_cast<std::size_t>(size), '\0');
      MPI_Recv(message.data(), size, MPI_BYTE, peer, status.MPI_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      if (status.MPI_TAG == goodbye_tag) inbox.has_left = true;
    }
  }

  int rank_ = 0;
  int ranks_ = 1;
  int ranks_on_machine_ = 1;
  std::vector<int> firsts_;
  double bound_cores_ = 1;
  std::mutex mutex_;
  std::vector<Inbox> inboxes_;
};

}  // namespace

std::unique_ptr<Cluster> join_mpi_cluster() { return std::make_unique<MpiCluster>(); }

}  // namespace adanet
