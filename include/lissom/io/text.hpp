/// \file
/// Words in text, whatever the locale and the encoding.
#pragma once

#include <algorithm>
#include <lissom/core/config.hpp>
#include <string>
#include <string_view>
#include <vector>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io {

/// Whether a byte is a space or a control character.
inline bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }

/// `text` without blanks at either end.
inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

/// The items of a list such as "a, b,c", trimmed. An empty one counts, unless it is the last.
inline std::vector<std::string> listed(std::string_view text) {
  std::vector<std::string> items;
  for (; !text.empty(); text.remove_prefix((std::min)(text.find(','), text.size() - 1) + 1))
    items.emplace_back(trimmed(text.substr(0, text.find(','))));
  return items;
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

/// `text` with each `from` replaced by `to`.
inline std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

/// `text` with a keyboard's spaces and minus signs for those that word processors and spreadsheets set.
inline std::string plainly_typed(std::string_view text) {
  return replaced(replaced(replaced(text, "\xC2\xA0", " "), "\xE2\x80\xAF", " "), "\xE2\x88\x92", "-");
}

}  // namespace lissom::inline v0::io
LISSOM_END_HEADER
