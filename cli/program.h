#pragma once

namespace adanet::cli {

/// All of the program, to its exit status. It lives in the library, so that the program and its plugins have one copy
/// of everything between them.
[[gnu::visibility("default")]] int run_program(int argc, char** argv);

}  // namespace adanet::cli
