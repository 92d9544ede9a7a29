#include "sources.hpp"

#include <lissom/io/bvh_source.hpp>
#include <lissom/io/gltf_source.hpp>

namespace lissom::python {
namespace {

// Writes values to bytes, or reads them back, so that each type's members are listed once.
class Archive {
 public:
  Archive() = default;
  explicit Archive(std::string_view bytes) : input_(bytes), reads_(true) {}

  template <typename... Values>
  void operator()(Values&... values) {
    (pass(values), ...);
  }

  std::string output;

 private:
  void pass_bytes(void* data, std::size_t size) {
    if (size == 0) return;
    if (!reads_) return void(output.append(static_cast<const char*>(data), size));
    expect_left(size);
    std::memcpy(data, input_.data(), size);
    input_.remove_prefix(size);
  }

  void expect_left(std::size_t size) const {
    if (size > input_.size()) throw jobs::Failure("the pickled skeleton is cut short");
  }

  template <typename Value>
  void pass(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      pass_bytes(&value, sizeof(value));
    } else {
      std::uint64_t count = value.size();
      pass(count);
      if (reads_) expect_left(count), value.resize(count);
      if constexpr (std::is_trivially_copyable_v<typename Value::value_type>) {
        pass_bytes(value.data(), count * sizeof(value[0]));
      } else {
        for (auto& item : value) pass(item);
      }
    }
  }

  template <typename Source>
  void pass(std::shared_ptr<const Source>& source) {
    bool exists = source != nullptr;
    pass(exists);
    if (exists && reads_) source = std::make_shared<Source>();
    if (exists) pass(const_cast<Source&>(*source));  // It is changed only if it was just made.
  }

  template <typename Key, typename Value>
  void pass(std::map<Key, Value>& map) {
    std::vector<Key> keys;
    keys.reserve(map.size());
    for (const auto& entry : map) keys.push_back(entry.first);
    pass(keys);
    for (const Key& key : keys) pass(map[key]);
  }

  // Each binds all members, so that a new one does not compile until it is passed too.
  void pass(io::detail::BvhJoint& joint) {
    auto& [channels, is_end_site, first_column] = joint;
    (*this)(channels, is_end_site, first_column);
  }
  void pass(io::detail::BvhSource& source) {
    auto& [joints, columns, frame_time, frames, angles] = source;
    (*this)(joints, columns, frame_time, frames, angles);
  }
  void pass(io::detail::GltfJoint& joint) {
    auto& [node, pose, is_skinned] = joint;
    (*this)(node, is_skinned);
    pass_bytes(&pose, sizeof(pose));
  }
  void pass(io::detail::GltfSource& source) {
    auto& [file, json, buffers, image_files, lost_images, joints, animation, times] = source;
    std::string path = io::to_text(file);
    (*this)(path);
    if (reads_) file = io::to_path(path);
    (*this)(json, buffers, image_files, lost_images, joints, animation, times);
  }

  std::string_view input_;
  bool reads_ = false;
};

void pass_source(Archive& archive, jobs::Motion& body) {
  std::string version = LISSOM_VERSION;
  archive(version);
  if (version != LISSOM_VERSION)
    throw jobs::Failure("the skeleton was pickled by lissom " + version + ", and this is " LISSOM_VERSION);
  archive(body.roles, body.animations, body.name, body.bvh, body.gltf);
}

}  // namespace

std::string source_bytes(jobs::Motion body) {
  Archive archive;
  pass_source(archive, body);
  return std::move(archive.output);
}

void restore_source(jobs::Motion& body, std::string_view bytes) {
  Archive archive(bytes);
  pass_source(archive, body);
}

}  // namespace lissom::python
