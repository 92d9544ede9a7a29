/// \file
/// Reading a delimited table as people save one: with commas, semicolons, tabs, bars or spaces, with decimal commas,
/// quotes, any line ends, a byte order mark, empty rows, or a title above the header.
#pragma once

#include <lissom/core/memory.hpp>
#include <lissom/io/csv_writer.hpp>
#include <lissom/io/table_dialect.hpp>
#include <map>
#include <span>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io {

/// A header and the rows below it. Every failure says "file:line: cause".
class Table {
 public:
  /// Reads a file.
  static Result<Table> read(const Path& path) {
    auto bytes = read_file(path);
    if (!bytes) return bytes.error();
    return parse(std::move(*bytes), to_text(path));
  }

  /// Reads text. `name` stands for it in messages.
  static Result<Table> parse(std::string bytes, std::string name) {
    Table table(decoded(std::move(bytes)), std::move(name));
    if (table.text_.size() > max_file_bytes)
      return fail(table.name_, ": is larger than the limit of ", max_file_bytes, " bytes");
    if (trimmed(table.text_).empty()) return fail(table.name_, ": is empty");
    const auto [separator, header] = detail::find_dialect(table.text_);
    if (!header) return fail(table.name_, ":1: the table needs a header row that names its columns");
    detail::CellScanner scanner{table.text_, separator, header->start, header->line};
    table.separator_ = separator;
    if (const auto named = table.read_header(scanner); !named) return named.error();
    constexpr std::size_t short_cell = 8;  // Bytes. Room that stays unused costs nothing, and growing copies.
    table.bounds_.reserve(table.text_.size() / short_cell);
    if (const auto split = table.split(scanner); !split) return split.error();
    return table;
  }

  /// For a table that arrives piece by piece: replaces the rows with those of `text`, whose first line is `line`.
  Result<void> continue_with(std::string_view text, int line) {
    text_ = text;
    bounds_.resize(1), first_cells_.resize(1);
    lines_.clear(), empty_.clear();
    return split({text_, separator_, 0, line});
  }

  /// The number of rows below the header, empty ones aside.
  int rows() const { return static_cast<int>(lines_.size()); }
  /// The columns' names as they were written, trimmed.
  std::span<const std::string> columns() const { return columns_; }

  /// A name as `find` compares it: in lower case, and with `_` for a space or a hyphen.
  static std::string key(std::string_view name) {
    std::string lower = lower_case(trimmed(name));
    std::replace_if(
        lower.begin(), lower.end(), [](char c) { return c == ' ' || c == '-'; }, '_');
    return lower;
  }

  /// The first column of exactly this name, else the first with the same `key`, else -1.
  int find(std::string_view name) const {
    const auto [first, last] = by_key_.equal_range(key(name));
    const auto exact = std::find_if(first, last, [&](const auto& entry) { return columns_[entry.second] == name; });
    return first == last ? -1 : (exact == last ? first : exact)->second;
  }

  /// As `find`, but it fails if the column is not there, or is there twice.
  Result<int> require(std::string_view name) const {
    const int column = find(name);
    if (column < 0) return header_error("there is no column named ", excerpt(name));
    const auto [first, last] = by_key_.equal_range(key(name));
    if (std::count_if(first, last, [&](const auto& entry) { return columns_[entry.second] == columns_[column]; }) > 1)
      return header_error("two columns are named ", excerpt(name));
    return column;
  }

  /// A cell, trimmed and without its quotes. It is empty past the end of a short row, and for column -1.
  std::string_view text(int row, int column) const {
    if (column < 0 || column >= width(row)) return {};
    const std::uint32_t* bounds = &bounds_[first_cells_[row] + column];
    return {text_.data() + bounds[0], bounds[1] - bounds[0]};
  }

  /// The number of cells that a row has, empty ones included.
  int width(int row) const { return static_cast<int>(first_cells_[row + 1] - first_cells_[row]); }

  /// How many rows of separators alone stand right above a row. Where nothing else tells the time, they are frames.
  int empty_rows_above(int row) const {
    return static_cast<int>(std::upper_bound(empty_.begin(), empty_.end(), row) -
                            std::lower_bound(empty_.begin(), empty_.end(), row));
  }

  /// The first row that may hold numbers: 1 if row 0 has no digit, as a row of units has none, and else 0.
  int first_numeric_row() const {
    if (rows() == 0) return 0;
    const std::string_view first(text_.data(), bounds_[first_cells_[1]]);
    return first.find_first_of("0123456789") == std::string_view::npos ? 1 : 0;
  }

  /// The number of cells in all rows.
  std::size_t cells() const { return bounds_.size() - 1; }

  /// A cell as a finite number.
  Result<double> number(int row, int column) const {
    const std::string_view cell = text(row, column);
    if (const auto value = marks_.read(cell)) return *value;
    const std::string where = column < 0 ? "a missing column" : "column " + excerpt(columns_[column]);
    if (detail::parse_styled_number(cell, '.'))
      return error(row, where, ": ", excerpt(cell), " is ambiguous, as its mark may part decimals or thousands");
    return error(row, where, cell.empty() ? " is empty" : ": " + excerpt(cell) + " is not a number, or is too large");
  }

  /// As `number`, but NaN for a cell that is empty or says so: "nan", "NA", "null", "None" and the like.
  LISSOM_INLINE Result<double> number_or_missing(int row, int column) const {
    const std::string_view cell = text(row, column);
    double value = missing<double>;
    if (cell.empty() || marks_.read_plain(cell, value)) return value;
    if (const auto styled = marks_.read(cell)) return *styled;
    return says_missing(cell) ? missing<double> : number(row, column);
  }

  /// "file:line: " of a row, and the parts.
  template <typename... Parts>
  Error error(int row, const Parts&... parts) const {
    return fail(name_, ":", lines_[row], ": ", parts...);
  }

  /// The same for the header.
  template <typename... Parts>
  Error header_error(const Parts&... parts) const {
    return fail(name_, ":", header_line_, ": ", parts...);
  }

 private:
  Table(std::string text, std::string name) : name_(std::move(name)), text_(std::move(text)) {}

  LISSOM_OUTLINE static bool says_missing(std::string_view cell) {
    constexpr std::array<std::string_view, 12> words = {"nan",  "-nan", "na",       "n/a",       "#n/a",    "null",
                                                        "none", "-",    "nan(ind)", "-nan(ind)", "1.#qnan", "-1.#ind"};
    return std::find(words.begin(), words.end(), lower_case(cell)) != words.end();
  }

  static std::string_view unguarded(std::string_view cell) {
    return cell.starts_with('\'') && detail::looks_like_formula(cell) ? cell.substr(1) : cell;
  }

  Result<void> read_header(detail::CellScanner& scanner) {
    header_line_ = scanner.line;
    if (scanner.text.substr(scanner.at).starts_with("# ")) scanner.at += 2;  // As NumPy writes a header.
    scanner.row([&](std::string_view cell) {
      if (columns_.size() <= max_columns) columns_.emplace_back(unguarded(cell));
    });
    if (columns_.size() > max_columns) return header_error("more columns than the limit of ", max_columns);
    if (scanner.unclosed) return header_error("a quote is never closed");
    while (!columns_.empty() && columns_.back().empty()) columns_.pop_back();
    for (int column = 0; column < std::ssize(columns_); ++column) by_key_.emplace(key(columns_[column]), column);
    return {};
  }

  // Packs the cells at the start of the text, behind the scanner, so that a large table is in memory once.
  Result<void> split(detail::CellScanner scanner) {
    while (!scanner.done()) {
      lines_.push_back(scanner.line);
      const bool is_marked = scanner.text[scanner.at] == '#' || scanner.text[scanner.at] == '`';
      std::size_t cells = 0;
      std::size_t filled = 0;
      scanner.row([&](std::string_view cell) {
        ++cells;
        if (!cell.empty()) filled = cells;
        if (cells <= columns_.size()) add(unguarded(cell));
      });
      if (scanner.unclosed) return error(rows() - 1, "a quote is never closed");
      if (filled == 0 || (is_marked && filled == 1 && columns_.size() > 1)) {  // Empty, a comment, or a fence.
        lines_.pop_back();
        if (filled == 0 && cells > 1) empty_.push_back(rows());
        bounds_.resize(first_cells_.back() + 1);
        continue;
      }
      if (filled > columns_.size()) {
        return error(rows() - 1, "the row has ", filled, " cells, but the header has ", columns_.size(),
                     scanner.separator == ',' ? "; decimal commas need another separator, or quotes" : "");
      }
      if (lines_.size() > max_frames) return error(rows() - 1, "more rows than the limit of ", max_frames);
      first_cells_.push_back(static_cast<std::uint32_t>(bounds_.size() - 1));
    }
    marks_.settle(scanner.separator);
    return {};
  }

  void add(std::string_view cell) {
    marks_.see(cell);
    std::char_traits<char>::move(text_.data() + bounds_.back(), cell.data(), cell.size());
    bounds_.push_back(bounds_.back() + static_cast<std::uint32_t>(cell.size()));
  }

  std::string name_;
  std::string text_;
  std::vector<std::string> columns_;
  std::multimap<std::string, int> by_key_;
  Vector<std::uint32_t> bounds_ = {0};            // Where each cell starts in the text, and where the last ends.
  std::vector<std::uint32_t> first_cells_ = {0};  // The same for the rows among the cells.
  std::vector<int> lines_;
  std::vector<int> empty_;  // For each row of separators alone, the row that follows it.
  int header_line_ = 1;
  char separator_ = ',';
  detail::DecimalMarks marks_;
};

}  // namespace lissom::inline v0::io
LISSOM_END_HEADER
