// Usage: copy_table FROM TO [COLUMN]...
// Writes the listed columns and then all of them, through Arrow's C++ library. Parquet is scanned a row at a time.

#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>

#include "adanet/data/arrow/arrow_library.h"

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const auto format_of = [](const std::filesystem::path& path) {
    return path.extension() == ".parquet" ? adanet::ArrowFormat::parquet : adanet::ArrowFormat::feather;
  };
  std::ifstream input(words.at(0), std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(input), {});
  const adanet::ArrowLibrary library = adanet::linked_arrow_library();
  std::vector<adanet::ArrowStream> tables;
  tables.push_back(library.read(bytes, format_of(words[0]), std::span(words).subspan(2)));
  const bool is_parquet = format_of(words[0]) == adanet::ArrowFormat::parquet;
  tables.push_back(is_parquet ? library.scan(words[0], 1) : library.read(bytes, format_of(words[0]), {}));
  std::ofstream(words.at(1), std::ios::binary) << library.write(std::move(tables), format_of(words[1]));
  return 0;
} catch (const std::runtime_error& error) {
  std::cerr << error.what();
  return 2;
}
