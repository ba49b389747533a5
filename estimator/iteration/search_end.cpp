#include "estimator/iteration/search_end.h"

namespace adanet {

const char* explain(SearchEnd end) {
  switch (end) {
    case SearchEnd::max_iterations: return "it reached search.max_iterations";
    case SearchEnd::time_limit: return "it reached the time limit";
    case SearchEnd::no_candidates: return "the generator had nothing left to try";
    case SearchEnd::no_gain: return "the last iterations brought no gain (search.patience)";
  }
  return "";
}

}  // namespace adanet
