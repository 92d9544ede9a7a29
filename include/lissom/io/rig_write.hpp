/// \file
/// Writing a rig as JSON: one channel, node or joint a line, without the fields that are at their defaults.
#pragma once

#include <lissom/io/json.hpp>
#include <lissom/io/output_file.hpp>
#include <lissom/io/rig_fields.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io {
namespace detail {

struct RigWriter {
  using Json = nlohmann::ordered_json;

  template <typename Struct>
  requires requires(Struct s) {
    fields(s, [](auto&&...) {});
  }
  static Json json_of(Struct value) {
    Json usual = Json::object();
    Struct blank;
    fields(blank, [&](const char* name, const auto& field, bool = false) { usual[name] = json_of(field); });
    Json json = Json::object();
    fields(value, [&](const char* name, const auto& field, bool is_required = false) {
      if (Json given = json_of(field); is_required || given != usual[name]) json[name] = std::move(given);
    });
    return json;
  }

  template <typename Plain>
  requires std::is_arithmetic_v<Plain>
  static Json json_of(Plain value) { return value; }

  template <typename Enum>
  requires std::is_enum_v<Enum>
  static Json json_of(Enum value) { return std::string(words(value)[static_cast<std::size_t>(value)]); }

  static Json json_of(const std::string& text) { return text; }
  static Json json_of(const String& text) { return std::string(text); }
  static Json json_of(const RigLink& link) { return link.name; }
  static Json json_of(const std::optional<Role>& role) { return role ? Json(role_name(*role)) : Json(); }
  static Json json_of(const Vec3<double>& v) { return {v.x(), v.y(), v.z()}; }
  static Json json_of(const Quat<double>& q) { return {q.w(), q.x(), q.y(), q.z()}; }
  static Json json_of(const std::array<LinearDriver, 3>& three) {
    return json_of(std::vector(three.begin(), three.end()));
  }

  static Json json_of(const AxisOrder& order) {
    std::string word;
    for (const int axis : order) word += static_cast<char>('x' + axis);
    return word;
  }

  static Json json_of(const LinearDriver& driver) {
    if (driver.terms.empty()) return driver.constant;
    if (driver.terms.size() == 1 && driver.terms[0].gain == 1 && driver.constant == 0)
      return driver.terms[0].channel.name;
    Json json = Json::object();
    if (driver.constant != 0) json["constant"] = driver.constant;
    Json& gains = json["gains"] = Json::object();
    for (const LinearDriver::Term& term : driver.terms)
      gains[term.channel.name] = gains.value(term.channel.name, 0.0) + term.gain;
    return json;
  }

  template <typename Item, typename Heap>
  static Json json_of(const std::vector<Item, Heap>& items) {
    Json json = Json::array();
    for (const Item& item : items) json.push_back(json_of(item));
    return json;
  }
};

}  // namespace detail

/// A rig as text that parse_rig reads back exactly.
inline std::string rig_text(const RigDescription& rig) {
  using Json = detail::RigWriter::Json;
  const Json parts = detail::RigWriter::json_of(rig);
  std::string text = "{\n  \"version\": " + std::to_string(rig_version);
  for (const auto& part : parts.items()) {
    text += ",\n  \"" + part.key() + "\": ";
    if (!part.value().is_array() || part.value().empty()) {
      text += json_text(part.value());
      continue;
    }
    const char* before = "[\n    ";
    for (const Json& item : part.value()) text += std::exchange(before, ",\n    ") + json_text(item);
    text += "\n  ]";
  }
  return text + "\n}\n";
}

/// Writes a rig file. A failure leaves the old file as it was.
inline Result<void> write_rig(const Path& path, const RigDescription& rig) { return write_file(path, rig_text(rig)); }

}  // namespace lissom::inline v0::io
LISSOM_END_HEADER
