#include "adanet/system/folder_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#include <cerrno>
#include <system_error>
#include "adanet/base/error.h"

namespace adanet {

FolderLock::FolderLock(const std::filesystem::path& folder)
    : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (descriptor_ < 0)
    throw InputError("cannot open the folder " + folder.string() + ": " + std::generic_category().message(errno));
  // Any other error means a file system without locks, which is no reason to refuse to work.
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(descriptor_);
    throw InputError("another process or thread is writing " + folder.string() +
                     "; wait for it, or choose another folder");
  }
}

FolderLock::~FolderLock() { close(descriptor_); }

}  // namespace adanet
