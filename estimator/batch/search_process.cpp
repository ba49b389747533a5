#include "estimator/batch/search_process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>
#include "adanet/base/archive.h"
#include "adanet/machine/machine.h"
#include "adanet/system/files.h"
#include "adanet/text/text.h"
#include "estimator/cluster/cluster.h"

namespace adanet {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

pid_t spawn(std::vector<std::string> words, const std::string& log) {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!is_from_mpi_launcher(*variable)) variables.emplace_back(*variable);
  }
  const std::vector<char*> arguments = pointers_to(words);
  const std::vector<char*> environment = pointers_to(variables);
  const int output = open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (output < 0) throw std::system_error(errno, std::generic_category(), "cannot write " + log);
  const pid_t child = fork();
  if (child == 0) {
    // If the batch is killed, its searches save their work and stop too.
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    execve(arguments.front(), arguments.data(), environment.data());
    _exit(127);
  }
  const int error = errno;
  close(output);
  if (child < 0) throw std::system_error(error, std::generic_category(), "cannot start a search");
  return child;
}

int wait_for(pid_t child, const std::atomic<bool>* interrupt) {
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (interrupt != nullptr && *interrupt) kill(child, SIGTERM);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return status;
}

std::string explain(int status, const std::string& log) {
  if (WIFSIGNALED(status)) return fmt::format("it crashed: {}", strsignal(WTERMSIG(status)));
  if (WEXITSTATUS(status) == 0) return {};
  constexpr std::string_view mark = "\nerror: ";
  const std::string printed = fmt::format("\n{}", read_file(log));
  const std::size_t start = printed.rfind(mark);
  if (start == std::string::npos) return fmt::format("it exited with status {}", WEXITSTATUS(status));
  return std::string(
      trim(printed.substr(start + mark.size(), printed.find_last_not_of('\n') + 1 - start - mark.size())));
}

}  // namespace

void SearchOrder::archive(Archive& state) {
  state.field("spec", spec).field("folder", folder).field("log", log);
  state.field("overwrite", overwrite).field("has_memory_limit", has_memory_limit);
}

std::string run_search_process(std::span<const std::string> program, const SearchOrder& order, MachineShare share,
                               const std::atomic<bool>* interrupt) {
  std::vector<std::string> words(program.begin(), program.end());
  words.insert(words.end(), {"search", order.spec, "--out", order.folder, "--threads", std::to_string(share.threads)});
  if (order.overwrite) words.emplace_back("--overwrite");
  if (!order.has_memory_limit)
    words.push_back(fmt::format("--set=search.memory_limit={}", available_memory_bytes() / share.parts / 1'000'000));
  try {
    return explain(wait_for(spawn(std::move(words), order.log), interrupt), order.log);
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace adanet
