#pragma once

// xtensor, and views of our matrices as its arrays. It needs no BLAS.

#include <array>

// Release 0.26 moved its headers into folders.
#if __has_include(<xtensor/xadapt.hpp>)
#include <xtensor/xadapt.hpp>
#include <xtensor/xmanipulation.hpp>
#include <xtensor/xtensor.hpp>
#else
#include <xtensor/containers/xadapt.hpp>
#include <xtensor/containers/xtensor.hpp>
#include <xtensor/misc/xmanipulation.hpp>
#endif

#include "adanet/base/matrix.h"

namespace adanet {

/// Shares the view's memory.
template <class T>
auto as_xtensor(BasicView<T> view) {
  return xt::adapt(static_cast<T*>(view.data), view.size(), xt::no_ownership(), std::array{view.rows, view.columns});
}

}  // namespace adanet
