#include "adanet/base/thrown.h"

#include <stdexcept>

#include "adanet/base/clock.h"
#include "adanet/base/error.h"

namespace adanet {

std::string thrown_message() {
  try {
    throw;
  } catch (const std::exception& error) {
    return error.what();
  } catch (const char* text) {
    return text == nullptr ? "it threw a null pointer" : text;
  } catch (const std::string& text) {
    return text;
  } catch (...) {
    return "it threw something that is not a std::exception";
  }
}

void rethrow_blaming(const std::string& culprit) {
  try {
    throw;
  } catch (const InputError&) {
    throw;
  } catch (const Interrupted&) {
    throw;
  } catch (const StorageError&) {
    throw;
  } catch (...) {
    throw std::runtime_error(culprit + " failed: " + thrown_message());
  }
}

}  // namespace adanet
