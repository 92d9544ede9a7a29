/// \file
/// Joins named points into a humanoid's tree of joints, making up those that the points lack.
#pragma once

#include <lissom/retarget/detail/point_figure.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// Builds the trunk and the limbs. The joints get Mixamo's names, which most tools know.
template <typename T>
class FigureJoiner {
 public:
  FigureJoiner(PointTracks<T>& tracks, Vector<String> names) : tracks_(tracks), f_(std::move(names)) {}

  Result<PointFigure<T>> join() && {
    using enum Role;
    f_.roles = Humanoid::from_names(f_.names, tracks_.memory());
    for (const Side side : both_sides) {
      for (const Role bone : {on_side(side, left_thigh), on_side(side, left_shin)}) {
        if (const auto fault = measure_bone(bone)) return *fault;
      }
    }
    f_.pelvis = tracks_.between(f_.roles[left_thigh], f_.roles[right_thigh]);
    if (const T width = apart(f_.roles[left_thigh], f_.roles[right_thigh]); !is_finite(width) || width <= 0)
      return fail("the two hips are never seen apart");
    forget_second_body();
    forget_strays();
    if (f_.roles[left_upper_arm] != none && f_.roles[right_upper_arm] != none) {
      f_.shoulders = tracks_.between(f_.roles[left_upper_arm], f_.roles[right_upper_arm]);
    }
    f_.add({"Hips"}, none, f_.roles[hips] == none ? f_.pelvis : f_.roles[hips], FigurePart::trunk);
    const int top = add_trunk();
    for (const Side side : both_sides) add_arm(side, top);
    for (const Side side : both_sides) add_leg(side);
    return std::move(f_);
  }

 private:
  static constexpr T hips_range = T(0.4);  // legs from the thighs; a "root" that lies farther is on the floor
  static constexpr T rigid = T(1e-5);      // legs by which rounding alone varies a distance
  static constexpr T body_range = 3;       // legs from the thighs to any point of a body

  T apart(int a, int b) const { return tracks_.distance(a, b).median; }

  std::optional<Error> measure_bone(Role bone) {
    for (const Role end : {bone, bone + 1}) {
      if (f_.roles[end] != none) continue;
      return fail("no point is named as the ", role_name(end), ". A skeleton needs both hips, knees and ankles");
    }
    const T length = apart(f_.roles[bone], f_.roles[bone + 1]);
    if (!is_finite(length) || length <= 0) {
      return fail("'", f_.names[f_.roles[bone]], "' and '", f_.names[f_.roles[bone + 1]], "' are never seen apart");
    }
    f_.leg += length / 2;
    return {};
  }

  // If the other names hold a second pair of legs elsewhere, each point goes to the body that has the nearest limb.
  void forget_second_body() {
    using enum Role;
    Vector<String> others = f_.names;
    for (int index = 0; index < role_count; ++index) {
      if (const int track = f_.roles[hips + index]; track != none) others[track].clear();
    }
    const Humanoid second = Humanoid::from_names(others, tracks_.memory());
    for (const Role role : {left_thigh, left_shin, left_foot, right_thigh, right_shin, right_foot}) {
      const T distance = apart(f_.roles[role], second[role]);
      if (!is_finite(distance) || distance < hips_range * f_.leg) return;
    }
    const auto nearest = [&](const Humanoid& body, int track) {
      T least = T(1 / negligible);
      for (const Role role : {left_thigh, left_foot, left_upper_arm, left_hand}) {
        for (const Side side : both_sides) {
          const T distance = tracks_.rough_distance(body[on_side(side, role)], track).median;
          if (is_finite(distance)) least = minimum(least, distance);
        }
      }
      return least;
    };
    for (int track = 0; track < std::ssize(f_.names); ++track) {
      if (nearest(second, track) < nearest(f_.roles, track)) f_.names[track].clear();
    }
  }

  // Points that are never seen with the body, and slots that a tracker never fills.
  void forget_strays() {
    for (int track = 0; track < std::ssize(f_.names); ++track) {
      const BodyWord word = read_joint_name(f_.names[track]).word;
      const T range = word == BodyWord::root ? hips_range : body_range;
      const T distance = apart(track, f_.pelvis) / f_.leg;
      const auto zero = [&](int frame) {
        return !is_finite(tracks_.at(track, frame)) || tracks_.at(track, frame).isZero(0);
      };
      const bool unfilled = std::all_of(tracks_.samples().begin(), tracks_.samples().end(), zero) &&
                            (distance > hips_range || read_joint_name(f_.names[track]).side);
      if (!is_finite(distance) || distance > range || unfilled) f_.names[track].clear();
    }
    f_.roles = Humanoid::from_names(f_.names, tracks_.memory());
  }

  Vector<int> from_hips(BodyWord word) const {
    Vector<int> found = f_.free_tracks(word);
    sort_indices(found, [&](int track) {
      const T distance = apart(track, f_.nodes[0].track);
      return is_finite(distance) ? distance : apart(track, f_.pelvis);
    });
    return found;
  }

  /// Returns the joint from which the arms hang.
  int add_trunk() {
    Vector<int> spine = from_hips(BodyWord::spine), neck = from_hips(BodyWord::neck);
    if (f_.shoulders != none && spine.empty()) {
      spine = {tracks_.between(f_.nodes[0].track, f_.shoulders, T(1) / 3),
               tracks_.between(f_.nodes[0].track, f_.shoulders, T(2) / 3)};
      if (neck.empty()) neck = {f_.shoulders};
    }
    int head = f_.roles[Role::head];
    const std::size_t chest = spine.empty() ? 0 : chest_among(spine);
    // Rigify numbers its neck and head on as spine joints.
    if (head == none && neck.empty() && spine.size() > chest + 2) {
      head = spine.back();
      neck.assign(spine.begin() + static_cast<std::ptrdiff_t>(chest) + 1, spine.end() - 1);
      spine.resize(chest + 1);
    }
    int top = 0;
    for (const auto& [name, tracks] : {std::pair{"Spine", &spine}, {"Neck", &neck}}) {
      for (std::size_t i = 0; i < tracks->size(); ++i) {
        top = f_.add({name, i == 0 ? "" : std::to_string(i)}, top, (*tracks)[i], FigurePart::trunk);
      }
    }
    if (head == none) head = head_from_face(f_.nodes[top].track);
    if (head != none || f_.shoulders != none) f_.add({"Head"}, top, head, FigurePart::head);
    return spine.empty() ? 0 : f_.node_of(spine[chest]);
  }

  /// The top of the spine, unless the arms keep their distance from a lower joint far better.
  std::size_t chest_among(const Vector<int>& spine) const {
    constexpr T far_better = 10;
    const auto looseness = [&](int track) {
      T sum = 0;
      for (const Side side : both_sides) {
        const int collar = f_.track(side, Role::left_shoulder);
        sum += tracks_.distance(track, collar == none ? f_.track(side, Role::left_upper_arm) : collar).spread;
      }
      return sum + f_.leg * rigid;
    };
    std::size_t chest = spine.size() - 1;
    for (std::size_t i = chest; i-- > 0;) {
      const T own = looseness(spine[i]), best = looseness(spine[chest]);
      if (is_finite(own + best) && own * far_better < best) chest = i;
    }
    return chest;
  }

  int head_from_face(int neck) {
    for (const BodyWord word : {BodyWord::ear, BodyWord::eye}) {
      const auto left = f_.free_tracks(word, Side::left), right = f_.free_tracks(word, Side::right);
      if (!left.empty() && !right.empty()) return tracks_.between(left[0], right[0]);
    }
    const auto nose = f_.free_tracks(BodyWord::nose);
    return nose.empty() ? none : tracks_.between(neck, nose[0]);
  }

  void add_arm(Side side, int parent) {
    constexpr T collar_share = T(0.2);  // of the way from between the shoulders to one of them
    using enum Role;
    if (f_.shoulders == none) return;
    int collar = f_.track(side, left_shoulder);
    if (collar == none) collar = tracks_.between(f_.shoulders, f_.track(side, left_upper_arm), collar_share);
    int joint = f_.add({side_word(side), "Shoulder"}, parent, collar, FigurePart::trunk, side);
    for (const auto& [name, role] :
         {std::pair{"Arm", left_upper_arm}, {"ForeArm", left_forearm}, {"Hand", left_hand}}) {
      joint = f_.add({side_word(side), name}, joint, f_.track(side, role),
                     role == left_hand ? FigurePart::hand : FigurePart::arm, side);
    }
  }

  void add_leg(Side side) {
    using enum Role;
    int parent = 0;
    // Some rigs turn a joint between the hips and each thigh, which then do not keep their distance.
    for (const int helper : f_.free_tracks(BodyWord::hip, side)) {
      if (helper == f_.track(side, left_thigh) || parent != 0) continue;
      if (tracks_.distance(f_.roles[left_thigh], f_.roles[right_thigh]).spread < rigid * f_.leg) continue;
      parent = f_.add({side_word(side), "HipJoint"}, 0, helper, FigurePart::trunk, side);
    }
    const int thigh = f_.add({side_word(side), "UpLeg"}, parent, f_.track(side, left_thigh), FigurePart::leg, side);
    const int shin = f_.add({side_word(side), "Leg"}, thigh, f_.track(side, left_shin), FigurePart::leg, side);
    const int foot = f_.add({side_word(side), "Foot"}, shin, f_.track(side, left_foot), FigurePart::foot, side);
    int ball = f_.track(side, left_toe);
    const auto end = std::find_if(f_.names.begin(), f_.names.end(), [&](const String& name) {
      return is_end_of(name, f_.names[f_.track(side, left_foot)]);
    });
    if (ball == none && end != f_.names.end()) ball = static_cast<int>(end - f_.names.begin());
    f_.add({side_word(side), "ToeBase"}, foot, ball, FigurePart::foot, side);
  }

  PointTracks<T>& tracks_;
  PointFigure<T> f_;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
