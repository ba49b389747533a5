#include "cli/program.h"

int main(int argc, char** argv) { return adanet::cli::run_program(argc, argv); }
