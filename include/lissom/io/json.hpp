/// \file
/// Reading the JSON of lissom's own formats, which people also write by hand, and writing any JSON.
#pragma once

#include <lissom/io/input_file.hpp>
#include <lissom/io/json_names.hpp>
#include <lissom/io/json_scan.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io {
namespace detail {

/// The JSON library's complaint without its code, and cut short: it quotes what it last read, however long.
inline std::string json_cause(const nlohmann::json::exception& error) {
  constexpr std::size_t longest = 200;
  const std::string_view cause = error.what();
  return std::string(cause.substr(cause.find(' ') + 1, longest));
}

/// Fails unless the JSON is an object with this "version", in any letter case. `kind` is a word such as "rig".
inline Result<void> validate_version(const nlohmann::json& json, std::string_view kind, int known) {
  for (const auto& item : json.items()) {
    if (!json.is_object() || lower_case(item.key()) != "version") continue;
    if (item.value() == known) return {};
    if (!item.value().is_number()) return fail("the version must be a number, without quotes");
    return fail("this lissom reads only ", kind, "s of version ", known);
  }
  return fail("a ", kind, " is an object with \"version\": ", known);
}

}  // namespace detail

/// Parses text that may hold comments or a byte order mark. The error gives the line and column.
inline Result<nlohmann::json> parse_json(const std::string& text, std::size_t most_bytes) try {
  if (text.size() > most_bytes) return fail("is larger than the limit of ", most_bytes, " bytes");
  const std::string plain = decoded(text);
  if (const auto fits = detail::scan_json(plain, [](std::string_view, int) {}); !fits) return fits.error();
  nlohmann::json json = nlohmann::json::parse(plain, nullptr, true, true);
  if (plain.find("\\x") != std::string::npos) json = detail::respelt(json, detail::from_json_name);
  return json;
} catch (const nlohmann::json::exception& error) {
  return fail(detail::json_cause(error));
}

/// JSON as text that parse_json reads back, though a name be no UTF-8. It is on one line unless `indent` is 0 or more.
template <typename Json>
std::string json_text(const Json& json, int indent = -1, bool ascii = false) try {
  return json.dump(indent, ' ', ascii);
} catch (const nlohmann::json::type_error&) {
  return detail::respelt(json, detail::to_json_name).dump(indent, ' ', ascii);
}

}  // namespace lissom::inline v0::io
LISSOM_END_HEADER
