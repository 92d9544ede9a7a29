/// \file
/// Settles what bare points are called: by their own names, or else by the usual order that their motion bears out.
#pragma once

#include <lissom/retarget/detail/point_figure.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

struct PointOrder {
  std::array<int, 4> counts;  // of points in the files that start so
  std::string_view names;     // a name after "%" stands for the left one and then the right
};

// clang-format off
inline constexpr std::array<PointOrder, 6> point_orders = {{
    // SMPL and its kin, which motion generators write; then with its hands
    {{22, 52, 55, 127}, "pelvis %hip spine1 %knee spine2 %ankle spine3 %foot neck %collar head %shoulder %elbow %wrist"},
    {{24, 45}, "pelvis %hip spine1 %knee spine2 %ankle spine3 %foot neck %collar head %shoulder %elbow %wrist %hand"},
    // COCO
    {{17}, "nose %eye %ear %shoulder %elbow %wrist %hip %knee %ankle"},
    // Human3.6M
    {{17}, "pelvis right_hip right_knee right_ankle left_hip left_knee left_ankle spine thorax neck head "
           "left_shoulder left_elbow left_wrist right_shoulder right_elbow right_wrist"},
    // MediaPipe
    {{33}, "nose - left_eye - - right_eye - %ear - - %shoulder %elbow %wrist %pinky %index %thumb %hip %knee %ankle "
           "%heel %foot_index"},
    // Kinect v2
    {{25}, "pelvis spine neck head left_shoulder left_elbow left_wrist left_hand right_shoulder right_elbow right_wrist "
           "right_hand left_hip left_knee left_ankle left_foot right_hip right_knee right_ankle right_foot chest "
           "left_hand_tip left_thumb right_hand_tip right_thumb"},
}};
// clang-format on

inline Vector<String> spelled_out(std::string_view words, std::size_t count, Memory memory) {
  Vector<String> names(memory);
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find(' '));
    words.remove_prefix(minimum(word.size() + 1, words.size()));
    if (word[0] == '%') {
      for (const char* side : {"left_", "right_"}) names.push_back(spelled({side, word.substr(1)}, memory));
    } else {
      names.emplace_back(word == "-" ? "" : word, memory);
    }
  }
  names.resize(count, String(memory));
  return names;
}

/// How far the limbs are from a person's, as a share of their length: bones change, or differ from their like.
template <typename T>
T limb_misfit(const PointTracks<T>& tracks, const Humanoid& roles) {
  T sum = 0;
  for (const Role first : {Role::left_thigh, Role::left_upper_arm}) {
    Vector<T> lengths(tracks.memory());
    for (const Role role : {first, first + 1, on_side(Side::right, first), on_side(Side::right, first + 1)}) {
      const auto [median, spread] = tracks.distance(roles[role], roles[role + 1]);
      lengths.push_back(median);
      sum += spread / median;
    }
    const auto apart = [&](int a, int b) { return abs(lengths[a] - lengths[b]) / (lengths[a] + lengths[b]); };
    sum += 2 * (apart(0, 2) + apart(1, 3)) + apart(0, 1);
  }
  return sum / 8;
}

template <typename Names>
Vector<String> copied_names(const Names& names, Memory memory) {
  Vector<String> copies(memory);
  copies.reserve(names.size());
  for (const std::string_view name : names) copies.emplace_back(name, memory);
  return copies;
}

/// A name for each point; empty for one to leave out.
template <typename T>
Result<Vector<String>> settle_names(const Points<T>& points, const PointTracks<T>& tracks) {
  constexpr T worst_misfit = T(0.12);  // Depth sensors reach half of this.
  Vector<String> names = copied_names(points.names, tracks.memory());
  const auto names_limb = [](std::string_view name) {
    const JointName read = read_joint_name(name);
    return read.side && read.word != BodyWord::unknown;
  };
  if (std::any_of(names.begin(), names.end(), names_limb)) return names;

  T best = worst_misfit;
  for (const auto& [counts, words] : point_orders) {
    if (std::find(counts.begin(), counts.end(), tracks.size()) == counts.end()) continue;
    Vector<String> usual = spelled_out(words, names.size(), tracks.memory());
    const T misfit = limb_misfit(tracks, Humanoid::from_names(usual, tracks.memory()));
    if (is_finite(misfit) && misfit < best) best = misfit, names = std::move(usual);
  }
  if (best < worst_misfit) return names;
  return fail("the ", names.size(), " points have no names of joints, and do not move like those of SMPL (22 or 24), ",
              "COCO or Human3.6M (17), Kinect (25) or MediaPipe (33) in order; name them, as in left_knee_x");
}

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
