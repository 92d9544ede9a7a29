/// \file
/// A glTF's own JSON and one buffer, to append to. tinygltf's writer would drop or alter what it does not know.
#pragma once

#include <lissom/io/gltf_source.hpp>
#include <lissom/io/json.hpp>

namespace tinygltf {
/// Defined by tinygltf, but missing from its header.
std::string base64_encode(unsigned char const* bytes, unsigned int size);
}

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io::detail {

using Json = nlohmann::json;

/// Passes bytes to `write` as base64, in pieces that stay in the cache.
template <typename Write>
void write_base64(std::string_view bytes, Write write) {
  constexpr std::size_t piece_bytes = 3 << 14;  // Whole groups of three, so that only the last piece is padded.
  for (std::size_t at = 0; at < bytes.size(); at += piece_bytes) {
    const std::string_view piece = bytes.substr(at, piece_bytes);
    write(tinygltf::base64_encode(reinterpret_cast<const unsigned char*>(piece.data()),
                                  static_cast<unsigned>(piece.size())));
  }
}

/// Its functions throw Json's exceptions on a malformed document.
class GltfDocument {
 public:
  Json json = {{"asset", {{"version", "2.0"}, {"generator", "lissom " LISSOM_VERSION}}}};

  GltfDocument() = default;

  /// The source, with its buffers joined and the images from beside it taken in, so that it needs no other file.
  explicit GltfDocument(const GltfSource& source) : json(Json::parse(source.json)) {
    Json starts = Json::array();
    for (const Bytes& buffer : source.buffers) starts.push_back(append(buffer.data(), buffer.size()));
    for (Json& view : json["bufferViews"]) {
      const std::size_t start = starts.at(view.at("buffer").get<std::size_t>());
      if (start > 0) view["byteOffset"] = start + view.value("byteOffset", std::size_t{0});
      view["buffer"] = 0;
    }
    for (const auto& [index, bytes] : source.image_files) {
      Json& image = json.at("images").at(index);
      image["mimeType"] = image_type({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
      image["bufferView"] = add_view(bytes.data(), bytes.size());
      image.erase("uri");
    }
  }

  /// Appends to one of the document's lists, and returns the new element's index.
  std::size_t add(const char* list, Json element) {
    json[list].push_back(std::move(element));
    return json[list].size() - 1;
  }

  /// Appends numbers in elements of 1, 3, 4 or 16, and returns their accessor. Single numbers are times, in order.
  std::size_t add_accessor(std::span<const float> values, int width) {
    constexpr int float_component = 5126;
    Json accessor = {{"bufferView", add_view(values.data(), values.size_bytes())},
                     {"componentType", float_component},
                     {"count", values.size() / width},
                     {"type", width == 1    ? "SCALAR"
                              : width == 16 ? "MAT4"
                                            : "VEC" + std::to_string(width)}};
    if (width == 1) {
      accessor["min"] = {values.front()};
      accessor["max"] = {values.back()};
    }
    return add("accessors", std::move(accessor));
  }

  /// Passes the finished file to `write`, in pieces: as a GLB, or as JSON with the buffer inside.
  template <typename Write>
  Result<void> serialize(bool binary, Write write) {
    buffer_.resize(padded(buffer_.size()));
    if (buffer_.size() > max_file_bytes / 4 * 3)
      return fail("the glTF would be larger than the limit of ", max_file_bytes, " bytes");
    describe_buffer();
    if (binary) {
      write_glb(write);
    } else {
      write_json(write);
    }
    return {};
  }

  /// Makes room for this many more bytes.
  void reserve(std::size_t bytes) { buffer_.reserve(buffer_.size() + bytes); }

 private:
  static std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }

  static const char* image_type(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xD8")) return "image/jpeg";
    if (bytes.starts_with("RIFF")) return "image/webp";
    if (bytes.starts_with("\xABKTX")) return "image/ktx2";
    return bytes.starts_with("DDS") ? "image/vnd-ms.dds" : "image/png";
  }

  std::size_t append(const void* bytes, std::size_t size) {
    buffer_.resize(padded(buffer_.size()));
    buffer_.append(static_cast<const char*>(bytes), size);
    return buffer_.size() - size;
  }

  std::size_t add_view(const void* bytes, std::size_t size) {
    return add("bufferViews", {{"buffer", 0}, {"byteOffset", append(bytes, size)}, {"byteLength", size}});
  }

  void describe_buffer() {
    Json buffer = json["buffers"].empty() ? Json::object() : json["buffers"].at(0);
    buffer["byteLength"] = buffer_.size();
    buffer.erase("uri");
    json["buffers"] = Json::array();
    if (!buffer_.empty()) json["buffers"].push_back(std::move(buffer));
    for (const char* list : {"buffers", "bufferViews"}) {
      if (json[list].empty()) json.erase(list);  // glTF allows no empty list.
    }
  }

  template <typename Write>
  void write_glb(Write write) const {
    std::string text = json_text(json);
    text.resize(padded(text.size()), ' ');
    const auto write_word = [&](std::size_t value) {
      const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(value));
      write({bytes.data(), bytes.size()});
    };
    write("glTF");
    write_word(2);
    write_word(20 + text.size() + (buffer_.empty() ? 0 : 8 + buffer_.size()));
    write_word(text.size());
    write("JSON");
    write(text);
    if (buffer_.empty()) return;
    write_word(buffer_.size());
    write({"BIN\0", 4});
    write(buffer_);
  }

  // The buffer goes last, and around the JSON library, which would hold its text twice and check each letter.
  template <typename Write>
  void write_json(Write write) {
    if (buffer_.empty()) return write(json_text(json));
    const auto left_open = [](const Json& object) {
      std::string text = json_text(object);
      text.back() = ',';
      return text;
    };
    const std::string buffer = left_open(json["buffers"][0]);
    json.erase("buffers");
    write(left_open(json) + R"("buffers":[)" + buffer + R"("uri":"data:application/octet-stream;base64,)");
    write_base64(buffer_, write);
    write(R"("}]})");
  }

  String buffer_;
};

}  // namespace lissom::inline v0::io::detail
LISSOM_END_HEADER
