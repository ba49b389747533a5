#include "estimator/jobs/job_failure.h"

#include <stdexcept>

#include "adanet/base/archive.h"
#include "adanet/base/clock.h"
#include "adanet/base/thrown.h"
#include "adanet/system/files.h"

namespace adanet {

JobFailure JobFailure::current() {
  try {
    throw;
  } catch (const OutOfTime&) {
    return {Kind::out_of_time, "time ran out before all its folds had finished"};
  } catch (const Interrupted& error) {
    return {Kind::interrupted, error.what()};
  } catch (const StorageError& error) {
    return {Kind::storage, error.what()};
  } catch (...) {
    return {Kind::fault, thrown_message()};
  }
}

void JobFailure::raise() const {
  if (kind == Kind::out_of_time) throw OutOfTime();
  if (kind == Kind::interrupted) throw Interrupted();
  if (kind == Kind::storage) throw StorageError(message);
  throw std::runtime_error(message);
}

void JobFailure::archive(Archive& state) { state.field("kind", kind).field("message", message); }

}  // namespace adanet
