#include "view_page.hpp"

#include <lissom/io/gltf_document.hpp>
#include <lissom/io/resample.hpp>

#include "view_survey.hpp"

/// The bundled page, or nothing: see viewer.cmake.
const char* lissom_viewer_page();

namespace lissom::jobs {
namespace viewing {

// Browsers hold no longer text than 512 MiB, and base64 makes four bytes of three.
constexpr std::size_t most_bytes = std::size_t{360} << 20;

}  // namespace viewing

ViewPage::ViewPage() {
  if (*lissom_viewer_page() != '\0') return;
  throw Failure(
      "this build has no viewer, which needs three.js: install Node.js and npm (on Debian, `apt install npm`), "
      "then configure and build again");
}

nlohmann::json& ViewPage::add_panel(const Motion& motion, const std::string& title) {
  const viewing::Survey survey = viewing::survey(motion);
  // Two takes of one motion must turn alike, so a later panel differs from the first by quarter turns alone.
  constexpr double quarter = std::numbers::pi / 2;
  const double first = heading_.emplace(heading_.value_or(survey.heading));
  const double heading = first + quarter * std::round((survey.heading - first) / quarter);
  const Quat<double> rotation = Quat<double>(Eigen::AngleAxisd(-heading, Vec3<double>::UnitY())) * survey.upright;

  const int frames = motion.clip.size();
  nlohmann::json notes = {frames < 2 ? fmt::format("{} joints, one pose", motion.skeleton.size())
                                     : fmt::format("{} joints · {} frames · {:.4g} fps", motion.skeleton.size(), frames,
                                                   1 / median_frame_time(motion.clip.times()))};
  nlohmann::json layers = nlohmann::json::array({body_layer(motion)});
  if (!survey.contacts.empty()) {
    if (std::any_of(survey.contacts.begin(), survey.contacts.end(), std::identity()))
      notes.push_back(fmt::format("planted feet slide {:.3f} leg lengths a second", survey.sliding));
    layers.push_back({{"kind", "feet"}, {"tracks", add_bytes(survey.feet)}, {"contacts", add_bytes(survey.contacts)}});
  }
  return panels_.emplace_back(nlohmann::json{{"title", title},
                                             {"notes", notes},
                                             {"times", add_bytes(survey.times)},
                                             {"centre", add_bytes(survey.centre)},
                                             {"rotation", {rotation.x(), rotation.y(), rotation.z(), rotation.w()}},
                                             {"scale", 1 / survey.leg},
                                             {"lift", survey.sole - survey.floor / survey.leg},
                                             {"sole", survey.sole},
                                             {"height", survey.height},
                                             {"layers", layers}});
}

nlohmann::json ViewPage::body_layer(const Motion& motion) {
  const Skeleton<double>& skeleton = motion.skeleton;
  const io::Glb glb = glb_of(motion);
  const auto humanoid = find_humanoid(skeleton, motion.clip, motion.roles);
  nlohmann::json joints = nlohmann::json::array();
  std::vector<bool> in_body;  // Whether a joint, or one above it, has a role.
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const int parent = skeleton.parent(joint);
    joints.push_back({{"name", skeleton.name(joint)}, {"parent", parent}, {"node", glb.nodes[joint]}});
    if (!humanoid) continue;
    const std::optional<Role> role = humanoid->role_of(joint);
    if (role) joints.back()["role"] = role_name(*role);
    // The rod to any other joint would cross thin air, as that to an IK target or from a root on the floor does.
    const bool hangs_from_body = parent != none && in_body[parent];
    if (!hangs_from_body) joints.back()["helper"] = true;
    in_body.push_back(role || hangs_from_body);
  }
  return {{"kind", "body"}, {"glb", add_bytes(glb.bytes)}, {"joints", joints}, {"animated", motion.clip.size() > 0}};
}

std::size_t ViewPage::store(std::span<const std::byte> bytes) {
  if (bytes.size() > viewing::most_bytes) {
    throw Failure(fmt::format("the motion takes {} MiB, and a browser opens at most {}: view a shorter clip",
                              bytes.size() >> 20, viewing::most_bytes >> 20));
  }
  std::string& text = encoded_.emplace_back();
  text.reserve(bytes.size() / 3 * 4 + 4);
  io::detail::write_base64({reinterpret_cast<const char*>(bytes.data()), bytes.size()},
                           [&](std::string_view piece) { text += piece; });
  return encoded_.size() - 1;
}

std::string ViewPage::html() const {
  const std::string_view page = lissom_viewer_page();
  const std::size_t data = page.find("<!--DATA-->");
  std::size_t bytes = 2 * page.size();  // The page's own size is room enough for the document and the tags.
  for (const std::string& block : encoded_) bytes += block.size();
  std::string text(page.substr(0, data));
  text.reserve(bytes);
  text += R"(<script type="application/json" id="document">)";
  // Without a "<", no name can end the element or open a comment.
  for (const char c : io::json_text(nlohmann::json{{"panels", panels_}}, -1, true)) {
    text += c == '<' ? "\\u003c" : std::string_view(&c, 1);
  }
  text += "</script>\n";
  for (std::size_t index = 0; index < encoded_.size(); ++index) {
    text += fmt::format(R"(<script type="application/octet-stream" id="bytes-{}">)", index);
    text.append(encoded_[index]).append("</script>\n");
  }
  text += page.substr(data);
  return text;
}

}  // namespace lissom::jobs
