#pragma once

#pragma GCC visibility push(default)
namespace adanet {

/// Every call into BLAS or LAPACK is made while one of these lives. Our own jobs fill the cores, and sums must not
/// depend on their number. OpenBLAS has one setting for the whole process, so the last to end puts the host's back.
class OneBlasThread {
 public:
  OneBlasThread();
  ~OneBlasThread();
  OneBlasThread(const OneBlasThread&) = delete;
  OneBlasThread& operator=(const OneBlasThread&) = delete;
};

}  // namespace adanet
#pragma GCC visibility pop
