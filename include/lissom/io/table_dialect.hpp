/// \file
/// Splitting delimited text into cells, and finding its separator and its header from its first rows.
#pragma once

#include <lissom/io/styled_numbers.hpp>
#include <set>
#include <vector>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io::detail {

/// Walks delimited text a row at a time. A space as the separator stands for any run of blanks.
struct CellScanner {
  std::string_view text;
  char separator = ',';
  std::size_t at = 0;
  int line = 1;           ///< Of the next row.
  bool unclosed = false;  ///< Whether the text ended inside quotes.

  bool met_stray_quote = false;  ///< Whether a quote stood elsewhere than around a cell.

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
    const auto end = std::find_if(start, text.end(), [&](char c) {
      if (c >= '-' && c <= '9') return false;  // Most bytes are of numbers.
      met_stray_quote |= c == '"';
      return c == separator || c == other || c == '\n' || c == '\r';
    });
    at += static_cast<std::size_t>(end - start);
    return trimmed({start, end});
  }

  std::string_view quoted_cell() {
    unquoted.clear();
    for (++at; !done(); ++at) {
      if (text[at] == '"' && (++at == text.size() || text[at] != '"')) {
        const std::string_view tail = plain_cell();
        met_stray_quote |= !tail.empty();
        return unquoted += tail;
      }
      if (text[at] == '\n') ++line;
      unquoted += text[at];
    }
    unclosed = true;
    return unquoted;
  }

  std::string unquoted = {};
};

/// Whether a cell is one of a row of units, which must not be taken for the header above it.
inline bool is_unit_word(std::string_view cell) {
  constexpr std::array<std::string_view, 9> units = {"-", "s", "ms", "m", "cm", "mm", "rad", "deg", "degrees"};
  if (cell.size() > 2 && (cell.front() == '(' || cell.front() == '[')) cell = cell.substr(1, cell.size() - 2);
  return std::find(units.begin(), units.end(), cell) != units.end();
}

/// Whether a cell is a number of any size or style, though it be one that the table will refuse.
inline bool is_any_number(std::string_view cell) {
  const std::string lower = lower_case(cell);
  return parse_number(cell, (std::numeric_limits<double>::max)()) || lower == "inf" || lower == "-inf" ||
         parse_styled_number(cell, '.') || parse_styled_number(cell, ',');
}

/// What tells one of the first rows from another.
struct RowShape {
  std::size_t start = 0;  ///< In the text.
  int line = 0;
  std::size_t cells = 0;
  std::size_t filled = 0;         ///< Up to the last cell that is not empty.
  std::size_t words = 0;          ///< Different cells that are not empty, numbers or units.
  bool has_stray_quotes = false;  ///< A wrong separator cuts quoted cells apart, or leaves them joined.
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
      if (!cell.empty() && shape.cells <= max_columns && !is_unit_word(cell) && !is_any_number(cell))
        words.emplace(cell);
    });
    shape.words = words.size();
    shape.has_stray_quotes = std::exchange(scanner.met_stray_quote, false);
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
/// with numbers follows, because a title comes first; in a table of words alone it is the first.
inline std::optional<RowShape> find_header(const std::vector<RowShape>& rows) {
  std::size_t width = 0;
  for (std::size_t i = rows.size() / 2; i < rows.size(); ++i) width = maximum(width, rows[i].cells);
  // Else the rows may leave out their last cells, and the header is wider than they are.
  const bool has_fitting_header = std::any_of(rows.begin(), rows.end(), [&](const RowShape& row) {
    return row.words == width && row.words > rows.back().words;
  });
  const RowShape* first = nullptr;
  const RowShape* last = nullptr;
  for (const RowShape& row : rows) {
    if (row.words == 0 || (row.filled > width && has_fitting_header)) continue;
    if (first == nullptr || row.words > first->words) first = last = &row;
    if (row.words == first->words && &row == last + 1) last = &row;
  }
  if (first == nullptr) return std::nullopt;
  return last == &rows.back() || last[1].words == last[1].filled ? *first : *last;
}

/// Takes the first separator that splits the header and most rows below it. Commas come late, as they may be decimal.
inline Dialect find_dialect(std::string_view text) {
  std::optional<Dialect> doubtful;
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    const std::vector<RowShape> rows = first_rows(text, separator);
    const std::optional<RowShape> header = find_header(rows);
    if (!header || header->cells < 2) continue;
    int split = 0;
    for (const RowShape& row : rows) split += row.start < header->start ? 0 : row.cells > 1 ? 1 : -1;
    // After an odd number of quotes, the header would be a line from within a cell.
    const std::string_view above = text.substr(0, header->start);
    const bool cuts_quotes = header->has_stray_quotes || std::count(above.begin(), above.end(), '"') % 2 != 0;
    if (split > 0 && !cuts_quotes) return {separator, header};
    if (split > 0 && !doubtful) doubtful = Dialect{separator, header};
  }
  if (doubtful) return *doubtful;
  return {';', find_header(first_rows(text, ';'))};  // One column, in which a comma is decimal.
}

}  // namespace lissom::inline v0::io::detail
LISSOM_END_HEADER
