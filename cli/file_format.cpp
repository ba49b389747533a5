#include "cli/file_format.h"

#include "adanet/options/resolve.h"
#include "estimator/spec_file.h"

namespace adanet::cli {
namespace {

/// The part of a spec that applies to any table.
struct Keys {
  FileFormat data;

  void declare(OptionList& options) { options.add("data", data, "How the table is written."); }
};

}  // namespace

FileFormat format_from(std::span<const std::string> assignments) {
  Setting written;
  for (const std::string& assignment : assignments) assign_key(written, assignment);
  return resolve<Keys>(written, Registry()).data;
}

}  // namespace adanet::cli
