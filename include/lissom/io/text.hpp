/// \file
/// Words and numbers in text, whatever the locale.
#pragma once

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <lissom/core/scalar.hpp>
#include <lissom/io/limits.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace lissom::inline v0::io {

/// Whether a byte is a space or a control character.
inline bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }

/// `text` without blanks at either end.
inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

/// `text` with its ASCII letters in lower case.
inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

/// A file's own words for a message: in quotes, on one line, and cut short.
inline std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string shown(text.substr(0, longest));
  std::replace_if(shown.begin(), shown.end(), is_blank, ' ');
  return "'" + shown + (text.size() > longest ? "...'" : "'");
}

/// Reads the number at `first` and returns its end. Null if there is none, or it is past max_magnitude or NaN.
LISSOM_INLINE const char* scan_number(const char* first, const char* last, double& value) {
  if (first != last && *first == '+') ++first;
  const auto [end, error] = fast_float::from_chars(first, last, value);
  // Newer versions of fast_float report a number too small for a double, which is as good as zero.
  return error != std::errc::invalid_argument && is_finite(value) && std::abs(value) <= max_magnitude ? end : nullptr;
}

/// The number that is all of `text`, if it is one.
inline std::optional<double> parse_number(std::string_view text) {
  double value = 0;
  const char* last = text.data() + text.size();
  return !text.empty() && scan_number(text.data(), last, value) == last ? std::optional(value) : std::nullopt;
}

/// The most bytes that FixedPoint prints for a number.
inline constexpr std::size_t max_number_bytes = 40;

/// Prints numbers to a set number of decimals, less the zeros at the end.
/// It prints whole numbers only, which is several times as fast as `std::to_chars` for a `double`.
class FixedPoint {
 public:
  /// From 1 to 15 decimals.
  explicit FixedPoint(int decimals = 6) {
    for (int i = 0; i < decimals; ++i) unit_ *= 10;
  }

  /// With six decimals, or as many more as keep six digits of a number of this size.
  static FixedPoint for_size(double size) {
    return FixedPoint(size > 0 && size < 0.1 ? static_cast<int>(minimum(6 - std::log10(size), 15.0)) : 6);
  }

  /// Prints a finite number at `out`, which has room for max_number_bytes, and returns its end.
  LISSOM_INLINE char* print(char* out, double value) const {
    constexpr double largest = 1e18;  // Fits 64 bits.
    char* const last = out + max_number_bytes;
    const double size = std::abs(value);
    if (size * static_cast<double>(unit_) >= largest) return std::to_chars(out, last, value).ptr;
    auto whole = static_cast<std::int64_t>(size);
    auto part = static_cast<std::int64_t>(std::rint((size - static_cast<double>(whole)) * static_cast<double>(unit_)));
    if (part == unit_) ++whole, part = 0;
    *out = '-';
    out += value < 0 && (whole | part) != 0;
    char* const point = std::to_chars(out, last, static_cast<std::uint64_t>(whole)).ptr;
    if (part == 0) return point;
    // The added unit keeps the leading zeros, and its own digit makes room for the point.
    out = std::to_chars(point, last, static_cast<std::uint64_t>(unit_ + part)).ptr;
    *point = '.';
    while (out[-1] == '0') --out;
    return out;
  }

  /// A finite number as text.
  std::string operator()(double value) const {
    std::array<char, max_number_bytes> digits{};
    return {digits.data(), print(digits.data(), value)};
  }

 private:
  std::int64_t unit_ = 1;
};

}  // namespace lissom::inline v0::io
