#include "adanet/data/file_format.h"

#include "adanet/options/declare.h"

namespace adanet {

void FileFormat::declare(OptionList& options) {
  options.add("missing", missing,
              "Cells that mean a missing value in any column, such as -200, besides the usual ones.");
  options.add("separator", separator, "What parts a row's cells.");
  options.add("quotes", quotes, "False reads quote marks as ordinary text. Unset: inferred.");
  options.add("encoding", encoding, "A name that iconv knows, such as cp1252 or utf-16. Unset: UTF-8.");
  options.add("header", header, "Whether the first row names the columns. Unset: inferred.");
  options.add("skip_lines", skip_lines, "How many lines come before the table. Unset: inferred.");
  options.add("decimal", decimal, "What comes before a number's fraction.");
  options.add("date_order", date_order, "How to read a date such as 01/02/2024.");
}

}  // namespace adanet
