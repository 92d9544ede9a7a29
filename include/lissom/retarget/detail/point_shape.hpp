/// \file
/// Gives a PointFigure its T pose. Limbs lie along the axes with their median lengths. The trunk, head, hands and feet
/// keep the shape that their points have in the clip, which is exact where those are rigid.
#pragma once

#include <lissom/retarget/detail/point_figure.hpp>
#include <lissom/solve/best_rotation.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

template <typename T>
class FigureShaper {
 public:
  FigureShaper(PointFigure<T>& figure, const PointTracks<T>& tracks, const Vec3<T>& up)
      : f_(figure), tracks_(tracks), up_(up) {}

  void shape() {
    for (int node = 0; node < std::ssize(f_.nodes); ++node) shape_children(node);
    T lowest = 0;
    Vector<T> heights(f_.nodes.size(), tracks_.memory());
    for (std::size_t node = 1; node < f_.nodes.size(); ++node) {
      heights[node] = heights[f_.nodes[node].parent] + f_.nodes[node].offset.y();
      lowest = minimum(lowest, heights[node]);
    }
    f_.nodes[0].offset.y() = -lowest;
  }

 private:
  using Node = typename PointFigure<T>::Node;
  using Axes = Eigen::Matrix<T, 3, 3>;  // from the world to the rest pose's axes
  using enum FigurePart;

  Vec3<T> from_to(int from, int to, int frame) const { return tracks_.at(to, frame) - tracks_.at(from, frame); }
  static T sign(const Node& node) { return node.side == Side::left ? 1 : -1; }

  /// Axes with Y along `y`, and X as near to `x` as it can be.
  static Axes axes_of(const Vec3<T>& x, const Vec3<T>& y) {
    const Vec3<T> unit_y = normalized(y), unit_x = normalized(rejected(x, unit_y));
    return (Axes() << unit_x, unit_y, unit_x.cross(unit_y)).finished().transpose();
  }

  int farthest_below(int node) const {
    for (auto below = f_.children(node); !below.empty(); below = f_.children(node)) node = below[0];
    return f_.nodes[node].track;
  }

  /// What gives a part's axes in each frame. They need be right only on average.
  auto axes_for(int index) const {
    const FigurePart part = f_.nodes[index].part;
    while (index > 0 && f_.nodes[f_.nodes[index].parent].part == part && part != trunk) index = f_.nodes[index].parent;
    const Node& node = f_.nodes[index];
    const Vector<int> children = f_.children(index);
    const int thumb = part == hand ? farthest_below(children[0]) : none;
    const Role pair =
        index == 0 || node.name.ends_with("HipJoint") || f_.shoulders == none ? Role::left_thigh : Role::left_upper_arm;
    return [this, &node, children, thumb, pair](int frame) {
      if (node.part == foot) return axes_of(up_.cross(from_to(node.track, f_.nodes[children[0]].track, frame)), up_);
      if (node.part == hand) {  // The thumb comes first, and lies forward; the fingers point outward.
        Vec3<T> x = Vec3<T>::Zero();
        for (const int child : std::span(children).subspan(children.size() > 1 ? 1 : 0)) {
          x += from_to(node.track, f_.nodes[child].track, frame) * sign(node);
        }
        return axes_of(x, from_to(node.track, thumb, frame).cross(x));
      }
      const Vec3<T> y = f_.shoulders == none ? up_ : from_to(f_.pelvis, f_.shoulders, frame);
      return axes_of(from_to(f_.track(Side::right, pair), f_.track(Side::left, pair), frame), y);
    };
  }

  /// The frames in which a part is nearest to rest: a foot when it is low, the others when the body stands tall.
  Vector<int> restful_frames(const Node& node) const {
    constexpr double share = 0.3;
    const int ankle = f_.track(node.side, Role::left_foot);
    const auto unrest = [&](int frame) {
      if (node.part == foot) return up_.dot(tracks_.at(ankle, frame));
      return -up_.dot(from_to(ankle, f_.shoulders == none ? f_.pelvis : f_.shoulders, frame));
    };
    Vector<int> frames = tracks_.samples();
    const T most = finite_quantile(tracks_.gather(frames, unrest), share);
    std::erase_if(frames, [&](int frame) { return !is_finite(unrest(frame)) || unrest(frame) > most; });
    return frames;
  }

  /// In legs: where a child lies that the points do not place, and which way a straight bone points.
  Vec3<T> usual_offset(const Node& parent, const Node& child) const {
    if (parent.part == leg) return {0, T(-0.5), 0};
    if (parent.part == foot)
      return parent.name.ends_with("Foot") ? Vec3<T>(0, T(-0.08), T(0.16)) : Vec3<T>(0, 0, T(0.07));
    if (parent.part == arm || parent.part == hand || child.part == arm)
      return {sign(child) * T(parent.part == arm ? 0.32 : 0.2), 0, 0};
    return {0, T(0.2), 0};
  }

  void shape_children(int index) {
    const Node& node = f_.nodes[index];
    Vector<int> placed(tracks_.memory());
    const Vector<int> children = f_.children(index);
    const bool thumb = node.name.find("Thumb") != String::npos;
    const bool straight = node.part == leg || node.part == arm ||
                          (children.size() == 1 && ((node.part == hand && !thumb) || node.name.ends_with("ToeBase")));
    for (const int child : children) {
      Vec3<T>& offset = f_.nodes[child].offset = usual_offset(node, f_.nodes[child]) * f_.leg;
      const T length = tracks_.distance(node.track, f_.nodes[child].track).median;
      if (!is_finite(length)) continue;
      offset *= length < coincident * f_.leg ? 0 : length / offset.norm();
      if (!straight && !offset.isZero(0)) placed.push_back(child);
    }
    if (placed.empty()) return;

    const auto axes = axes_for(index);
    for (const auto& frames : {tracks_.samples(), restful_frames(node)}) {
      for (const int child : placed) aim(child, frames, axes);
    }
    if (placed.size() > 1) {
      for (int round = 0; round < 2; ++round) refine(index, placed);
      level(index, placed);
    } else if (node.part != hand &&
               !(node.part == trunk && read_joint_name(node.name).side)) {  // What lies in the middle, or points ahead.
      Vec3<T>& offset = f_.nodes[placed[0]].offset;
      const Vec3<T> centred(0, offset.y(), offset.z());
      if (centred.norm() > abs(offset.x())) offset = normalized(centred) * offset.norm();
    }
  }

  template <typename AxesAt>
  void aim(int index, const Vector<int>& frames, const AxesAt& axes) {
    Node& child = f_.nodes[index];
    const int from = f_.nodes[child.parent].track;
    const Vec3<T> usual =
        tracks_.median_vector(frames, [&](int f) { return Vec3<T>(axes(f) * from_to(from, child.track, f)); });
    if (is_finite(usual) && usual.norm() > coincident * child.offset.norm())
      child.offset = normalized(usual) * child.offset.norm();
  }

  /// Procrustes: turns each frame's children onto the shape so far, and takes their medians.
  void refine(int index, const Vector<int>& children) {
    const int from = f_.nodes[index].track;
    Vector<Axes> turns(tracks_.memory());
    Vector<int> frames(tracks_.memory());
    for (const int frame : tracks_.samples()) {
      BestRotation<T> best;
      const bool whole = std::all_of(children.begin(), children.end(), [&](int child) {
        const Vec3<T> seen = from_to(from, f_.nodes[child].track, frame);
        return is_finite(seen) && (best.add(seen, f_.nodes[child].offset), true);
      });
      if (whole) frames.push_back(frame), turns.push_back(best.rotation().toRotationMatrix());
    }
    const auto turn = [&](int frame) {
      return turns[std::lower_bound(frames.begin(), frames.end(), frame) - frames.begin()];
    };
    for (const int child : children) aim(child, frames, turn);
  }

  /// Turns the children so that a left and a right one, if there are such, lie side by side.
  void level(int index, const Vector<int>& children) {
    for (const int left : children) {
      const std::string_view name = f_.nodes[left].name;
      for (const int right : children) {
        if (!name.starts_with("Left") || f_.nodes[right].name != spelled({"Right", name.substr(4)}, tracks_.memory()))
          continue;
        const Quat<T> turn = rotation_between<T>(f_.nodes[left].offset - f_.nodes[right].offset, Vec3<T>::UnitX());
        for (const int child : f_.children(index)) f_.nodes[child].offset = turn * f_.nodes[child].offset;
        return;
      }
    }
  }

  static constexpr T coincident = T(1e-5);  // legs

  PointFigure<T>& f_;
  const PointTracks<T>& tracks_;
  Vec3<T> up_;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
