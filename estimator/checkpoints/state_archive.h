#pragma once

#include <functional>
#include <string>
#include "estimator/iteration/state.h"
#include "subnetworks/generator.h"

namespace adanet {

class Archive;

void archive(Archive& state, Budget::Time& time);
void archive(Archive& state, Score& score);

/// Members are stored by name only: their jobs' files hold them.
std::string encode_state(const SearchState& state);

/// `load_member` is called once for each member, with its builder's name and its iteration.
SearchState decode_state(std::string_view bytes,
                         const std::function<Member(const std::string&, std::size_t)>& load_member);

}  // namespace adanet
