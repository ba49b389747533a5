#include "adanet/events/run.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "adanet/base/error.h"
#include "adanet/events/encoding.h"
#include "adanet/system/files.h"

namespace adanet::events {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view file_prefix = "events.out.tfevents.";

std::vector<fs::path> event_files(const fs::path& folder) {
  std::vector<fs::path> files = sorted_entries(folder);
  std::erase_if(files, [](const fs::path& file) { return !file.filename().string().starts_with(file_prefix); });
  return files;
}

// The name must sort after those of earlier files, even within the same second or on a machine whose clock is behind.
fs::path next_file(const fs::path& folder) {
  auto seconds = static_cast<long long>(wall_time());
  if (const auto earlier = event_files(folder); !earlier.empty()) {
    const std::string time = earlier.back().filename().string().substr(file_prefix.size(), 18);
    seconds = std::max(seconds, std::strtoll(time.c_str(), nullptr, 10) + 1);
  }
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return folder / fmt::format("{}{:010}.{}", file_prefix, seconds, host.data());
}

}  // namespace

// TensorBoard takes the first start that it meets for the run's own, so even a new run needs one.
RunWriter::RunWriter(fs::path folder, std::int64_t first_step) : folder_(std::move(folder)), pending_(file_header()) {
  write({.step = first_step, .value = SessionStart()});
}

void RunWriter::write(const Event& event) { append_event(event, pending_); }

void RunWriter::flush() {
  if (pending_.empty()) return;
  if (file_.empty()) {
    make_folder(folder_);
    file_ = next_file(folder_);
  }
  std::ofstream stream(file_, std::ios::binary | std::ios::app);
  stream << pending_;
  stream.close();
  if (!stream) {
    const int cause = errno;
    // Readers stop at half a record, and would miss all that a later flush adds.
    std::error_code absent;
    fs::resize_file(file_, flushed_bytes_, absent);
    throw std::system_error(cause, std::generic_category(), "cannot write " + file_.string());
  }
  flushed_bytes_ += pending_.size();
  pending_.clear();
}

std::vector<Event> read_events(const fs::path& file) {
  const std::string contents = read_file(file);
  try {
    return decode_events(contents);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} is damaged: {}", file.string(), error.what()));
  }
}

std::vector<Event> read_run(const fs::path& folder) {
  std::vector<Event> kept;
  for (const fs::path& file : event_files(folder)) {
    for (Event& event : read_events(file)) {
      if (std::holds_alternative<SessionStart>(event.value)) {
        std::erase_if(kept, [&](const Event& earlier) { return earlier.step >= event.step; });
      } else {
        kept.push_back(std::move(event));
      }
    }
  }
  return kept;
}

std::vector<fs::path> sorted_entries(const fs::path& folder) {
  std::error_code absent;
  std::vector<fs::path> entries(fs::directory_iterator(folder, absent), fs::directory_iterator{});
  std::ranges::sort(entries);
  return entries;
}

}  // namespace adanet::events
