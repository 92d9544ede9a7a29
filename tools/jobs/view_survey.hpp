/// \file
/// What the viewer needs to know of a motion: how to stand it on the ground, and where its feet go.
#pragma once

#include <lissom/core/humanoid_motion.hpp>

#include "feet.hpp"

namespace lissom::jobs::viewing {

/// Tracks are by frame, in the file's units and axes. A motion without frames has one, of its rest pose.
struct Survey {
  Quat<double> upright = Quat<double>::Identity();  ///< Takes the floor's normal to Y.
  double heading = 0;                               ///< Of the body in the first frame, about Y from Z, once upright.
  double leg = 1;                                   ///< In the file's unit.
  double floor = 0;                                 ///< The height of planted toe joints, once upright.
  double sole = 0.018;                              ///< Legs from those down to the ground.
  double height = 2;                                ///< Of the subject, in legs.
  double sliding = 0;                               ///< Legs a second.
  std::vector<float> times = {};                    ///< From the first frame.
  std::vector<float> centre = {};                   ///< What the camera follows.
  std::vector<float> feet = {};                     ///< Left heel, left toe, right heel, right toe.
  std::vector<std::uint8_t> contacts = {};          ///< A bit for each of those.
};

inline void append(std::vector<float>& track, const Vec3<double>& point) {
  for (const double value : point) track.push_back(static_cast<float>(value));
}

/// Any skeleton stands on its lowest joint with Y up, as tall as a person.
inline void survey_shape(const Skeleton<double>& skeleton, const ConstClipView<double>& clip, Survey& found) {
  std::vector<Transform<double>> world(skeleton.size());
  double size = 0;
  found.floor = std::numeric_limits<double>::max();
  for (int frame = 0; frame < clip.size(); ++frame) {
    forward_kinematics(skeleton, clip[frame], world);
    Eigen::AlignedBox3d box;
    for (const Transform<double>& joint : world) box.extend(joint.translation);
    append(found.centre, box.center());
    size = maximum(size, box.diagonal().norm());
    found.floor = minimum(found.floor, box.corner(box.BottomLeftFloor).y());
  }
  if (size > 0) found.leg = size / found.height;
}

/// False if the legs are of no use.
inline bool survey_body(const Motion& motion, const ConstClipView<double>& clip, const Humanoid& humanoid,
                        Survey& found) {
  constexpr double thickest_sole = 0.3;  // legs
  const Skeleton<double>& skeleton = motion.skeleton;
  const std::array<Leg, 2> legs = legs_of(humanoid);
  const Vec3<double> up = find_up_axis(skeleton, clip, legs);
  const auto detected = detect_contacts(skeleton, legs, clip, {.up = up});
  if (!detected) return false;

  const auto at = [&](int frame, int joint) { return world_transform(skeleton, clip[frame], joint).translation; };
  const auto tip = [](const Leg& leg) { return leg.toe == none ? leg.ankle : leg.toe; };
  found.leg = (at(0, legs[0].hip) - at(0, legs[0].knee)).norm() + (at(0, legs[0].knee) - at(0, legs[0].ankle)).norm();
  if (!(found.leg > 0)) return false;
  const Vec3<double> normal = detected->floor ? detected->floor->normal : up;
  found.upright = rotation_between<double>(normal, Vec3<double>::UnitY());
  const Vec3<double> left = found.upright * (at(0, legs[0].hip) - at(0, legs[1].hip));
  found.heading = atan2(-left.z(), left.x());
  found.sliding = *foot_sliding(skeleton, legs, clip, detected->contacts, up) / found.leg;

  found.floor = std::numeric_limits<double>::max();
  for (int frame = 0; frame < clip.size(); ++frame) {
    append(found.centre, (at(frame, legs[0].hip) + at(frame, legs[1].hip)) / 2);
    int bits = 0;
    for (const int side : {0, 1}) {
      const Vec3<double> toe = at(frame, tip(legs[side]));
      append(found.feet, at(frame, legs[side].ankle)), append(found.feet, toe);
      found.floor = minimum(found.floor, normal.dot(toe));
      const FootContact contact = detected->contacts[2 * frame + side];
      bits |= (int{contact.heel} | int{contact.toe} << 1) << 2 * side;
    }
    found.contacts.push_back(static_cast<std::uint8_t>(bits));
  }
  if (detected->floor) found.floor = detected->floor->height * normal.dot(up);

  // A character is modelled with its soles at zero.
  const double rest_toe = rest_world(skeleton)[tip(legs[0])].translation.y() / found.leg;
  if (motion.gltf && rest_toe > 0 && rest_toe < thickest_sole) found.sole = rest_toe;
  return true;
}

/// Surveys a motion as a humanoid's if it can, and else by its shape alone.
inline Survey survey(const Motion& motion) {
  const Clip<double> still(motion.skeleton, 1, 0.0);
  const ConstClipView<double> clip = motion.clip.size() > 0 ? motion.clip : still;
  Survey found;
  const auto humanoid = find_humanoid(motion.skeleton, motion.clip, motion.roles);
  if (!humanoid || !survey_body(motion, clip, *humanoid, found)) survey_shape(motion.skeleton, clip, found = {});
  if (clip.size() < 2) found.contacts.clear();
  for (const double time : clip.times) found.times.push_back(static_cast<float>(time - clip.time(0)));
  return found;
}

}  // namespace lissom::jobs::viewing
