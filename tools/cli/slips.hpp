/// \file
/// Slips that would cost a file. A result replaces one of its own kind, as with `cp`. But one who forgets OUT, or whose
/// `*.csv` matches two files, names an input last.
#pragma once

#include "command.hpp"

namespace lissom::cli {

/// Ends the job if a bare skeleton would replace a glTF with meshes that lissom did not write. `character` may be
/// empty.
void expect_no_character_lost(const Job& job, const std::string& character);

/// Ends the job if its output is a table with the input's own columns, such as another recording.
void expect_no_table_lost(const Job& job);

}  // namespace lissom::cli
