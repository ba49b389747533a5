#pragma once

#include <span>
#include <string>

namespace adanet::cli {

/// All of the program, to its exit status. It lives in the library, so that the program and its plugins have one copy
/// of everything between them. Where an interpreter runs it, `program` has the words that start another.
[[gnu::visibility("default")]] int run_program(int argc, char** argv, std::span<const std::string> program = {});

}  // namespace adanet::cli
