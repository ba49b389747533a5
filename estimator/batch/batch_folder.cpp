#include "estimator/batch/batch_folder.h"

#include "adanet/base/error.h"
#include "adanet/system/files.h"
#include "estimator/folder/run_files.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;

constexpr const char* records_folder = "batch";
constexpr const char* summary_file = "summary.csv";
constexpr const char* methods_file = "methods.csv";
constexpr const char* page_file = "report.html";

fs::path made(const fs::path& folder) {
  make_folder(folder);
  return fs::absolute(folder);
}

}  // namespace

BatchFolder::BatchFolder(const fs::path& path) : path_(made(path)), lock_(path_) {
  for (const char* name : {summary_file, methods_file, page_file}) {
    if (fs::exists(path_ / name) && !fs::exists(path_ / records_folder)) {
      throw InputError((path / name).string() + " is not a batch's, and would be replaced; choose another --out");
    }
  }
  make_folder(path_ / records_folder);
}

bool BatchFolder::uses_name(const std::string& name) {
  return name == records_folder || name == summary_file || name == methods_file || name == page_file;
}

fs::path BatchFolder::spec(const std::string& name) const { return path_ / records_folder / (name + ".yaml"); }

fs::path BatchFolder::log(const std::string& name) const { return path_ / records_folder / (name + ".log"); }

fs::path BatchFolder::summary() const { return path_ / summary_file; }

fs::path BatchFolder::methods() const { return path_ / methods_file; }
fs::path BatchFolder::splits() const { return path_ / records_folder / "splits"; }
fs::path BatchFolder::page() const { return path_ / page_file; }

void BatchFolder::supersede(const std::string& name) const {
  std::error_code absent;
  if (fs::directory_iterator(run(name), absent) != fs::directory_iterator())
    write_file(run(name) / run_files::superseded, "");
}

bool BatchFolder::is_superseded(const std::string& name) const {
  std::error_code absent;
  return fs::exists(run(name) / run_files::superseded, absent);
}

void BatchFolder::reinstate(const std::string& name) const {
  std::error_code absent;
  fs::remove(run(name) / run_files::superseded, absent);
}

}  // namespace adanet
