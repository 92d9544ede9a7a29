/// \file
/// Names in JSON, which holds only UTF-8. In any other name, each byte past ASCII is spelt as in C, such as `\xFC`.
/// Names then stay apart and read back, which they would not with one replacement character for all.
#pragma once

#include <charconv>
#include <lissom/io/text.hpp>
#include <nlohmann/json.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io::detail {

/// A name as JSON can hold it.
inline std::string to_json_name(std::string_view name) try {
  (void)nlohmann::json(name).dump();
  return std::string(name);
} catch (const nlohmann::json::type_error&) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string spelt;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    spelt += byte < 0x80 ? std::string{c} : std::string{'\\', 'x', digits[byte / 16], digits[byte % 16]};
  }
  return spelt;
}

/// The name that to_json_name spells so. Any other text stays as it is.
inline std::string from_json_name(std::string_view spelt) {
  std::string name;
  for (std::string_view rest = spelt; !rest.empty();) {
    unsigned byte = 0;
    if (rest.starts_with("\\x") && rest.size() >= 4) std::from_chars(rest.data() + 2, rest.data() + 4, byte, 16);
    name += byte < 0x80 ? rest[0] : static_cast<char>(byte);
    rest.remove_prefix(byte < 0x80 ? 1 : 4);
  }
  return name.size() < spelt.size() && to_json_name(name) == spelt ? name : std::string(spelt);
}

/// A copy with each key and string passed through one of the two.
template <typename Json>
Json respelt(const Json& json, std::string (*spell)(std::string_view)) {
  if (json.is_string()) return spell(json.template get_ref<const std::string&>());
  if (!json.is_structured()) return json;
  Json copy(json.type());
  for (const auto& item : json.items())
    (json.is_object() ? copy[spell(item.key())] : copy.emplace_back()) = respelt(item.value(), spell);
  return copy;
}

}  // namespace lissom::inline v0::io::detail
LISSOM_END_HEADER
