/// \file
/// Splitting delimited text into cells, and finding its separator and its header from its first rows.
#pragma once

#include <lissom/io/numbers.hpp>
#include <set>
#include <vector>

namespace lissom::inline v0::io::detail {

/// Walks delimited text a row at a time. A space as the separator stands for any run of blanks.
struct CellScanner {
  std::string_view text;
  char separator = ',';
  std::size_t at = 0;
  int line = 1;           ///< Of the next row.
  bool unclosed = false;  ///< Whether the text ended inside quotes.

  bool done() const { return at >= text.size(); }

  /// Calls `take` with each cell of the next row, trimmed, and valid during the call.
  template <typename Take>
  void row(Take take) {
    while (true) {
      skip_padding();
      take(!done() && text[at] == '"' ? quoted_cell() : plain_cell());
      if (separator == ' ') skip_padding();
      if (done() || text[at] == '\n' || text[at] == '\r') break;
      if (separator != ' ') ++at;
    }
    if (!done()) at += text.substr(at).starts_with("\r\n") ? 2 : 1;
    ++line;
  }

  void skip_padding() {
    while (!done() && (text[at] == ' ' || (text[at] == '\t' && separator != '\t'))) ++at;
  }

  std::string_view plain_cell() {
    const char other = separator == ' ' ? '\t' : separator;
    const auto start = text.begin() + static_cast<std::ptrdiff_t>(at);
    const auto end =
        std::find_if(start, text.end(), [&](char c) { return c == separator || c == other || c == '\n' || c == '\r'; });
    at += static_cast<std::size_t>(end - start);
    return trimmed({start, end});
  }

  std::string_view quoted_cell() {
    unquoted.clear();
    for (++at; !done(); ++at) {
      if (text[at] == '"' && (++at == text.size() || text[at] != '"')) return unquoted += plain_cell();
      if (text[at] == '\n') ++line;
      unquoted += text[at];
    }
    unclosed = true;
    return unquoted;
  }

  std::string unquoted = {};
};

/// What tells one of the first rows from another.
struct RowShape {
  std::size_t start = 0;  ///< In the text.
  int line = 0;
  std::size_t cells = 0;
  std::size_t filled = 0;  ///< Up to the last cell that is not empty.
  std::size_t words = 0;   ///< Different cells that are neither empty nor numbers.
};

/// The shapes of the first rows that are not empty.
inline std::vector<RowShape> first_rows(std::string_view text, char separator) {
  constexpr std::size_t enough = 40;  // More than any title and notes above a header.
  std::vector<RowShape> rows;
  for (CellScanner scanner{text, separator}; !scanner.done() && rows.size() < enough;) {
    RowShape shape{scanner.at, scanner.line};
    std::set<std::string, std::less<>> words;
    scanner.row([&](std::string_view cell) {
      ++shape.cells;
      if (!cell.empty()) shape.filled = shape.cells;
      if (!cell.empty() && shape.cells <= max_columns && !parse_styled_number(cell, '.') &&
          !parse_styled_number(cell, ','))
        words.emplace(cell);
    });
    shape.words = words.size();
    if (shape.filled > 0) rows.push_back(shape);
  }
  return rows;
}

/// Where a table starts, and what parts its cells.
struct Dialect {
  char separator = ',';
  std::optional<RowShape> header = {};
};

/// The row with the most different words, of those that are no wider than the data. Of equals it is the last if data
/// with fewer words follows, because a title comes first; in a table of words alone it is the first.
inline std::optional<RowShape> find_header(const std::vector<RowShape>& rows) {
  std::size_t width = 0;
  for (std::size_t i = rows.size() / 2; i < rows.size(); ++i) width = maximum(width, rows[i].cells);
  const RowShape* first = nullptr;
  const RowShape* last = nullptr;
  for (const RowShape& row : rows) {
    if (row.words == 0 || (row.filled > width && &row + 1 != rows.data() + rows.size() && (&row)[1].words >= width))
      continue;
    if (first == nullptr || row.words > first->words) first = last = &row;
    if (row.words == first->words && &row == last + 1) last = &row;
  }
  if (first == nullptr) return std::nullopt;
  return last == &rows.back() || last[1].words > 0 ? *first : *last;
}

/// Takes the first separator that splits the header and most rows below it. Commas come late, as they may be decimal.
inline Dialect find_dialect(std::string_view text) {
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    const std::vector<RowShape> rows = first_rows(text, separator);
    const std::optional<RowShape> header = find_header(rows);
    if (!header || header->cells < 2) continue;
    int split = 0;
    for (const RowShape& row : rows) split += row.start < header->start ? 0 : row.cells > 1 ? 1 : -1;
    if (split > 0) return {separator, header};
  }
  return {';', find_header(first_rows(text, ';'))};  // One column, in which a comma is decimal.
}

}  // namespace lissom::inline v0::io::detail
