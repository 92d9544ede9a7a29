/// \file
/// The part of a shot that there is anything to smooth in. Many of a character's joints never turn, and a file may
/// store a constant translation for each; leaving them out keeps time and memory to what moves.
#pragma once

#include <lissom/decomposition/detail/tracks.hpp>
#include <numeric>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// For each track, whether it ever leaves its first value.
template <typename S>
Vector<char> find_moving(const BasicClipView<S>& clip, Memory memory) {
  const PoseSize size = clip.first.size();
  Vector<int> still(track_count(size), memory);
  std::iota(still.begin(), still.end(), 0);
  for (int frame = 1; frame < clip.size() && !still.empty(); ++frame) {
    std::erase_if(still, [&, pose = clip[frame]](int track) {
      const Four first = sample_of(clip.first, track);
      const Four step = aligned(sample_of(pose, track), first, track < size.rotations) - first;
      return dot(step, step) > 0;
    });
  }
  Vector<char> moving(track_count(size), 1, memory);
  for (const int track : still) moving[track] = 0;
  return moving;
}

/// A smaller body, and where its tracks lie in the whole one.
class MovingPart {
 public:
  template <typename S>
  MovingPart(const BasicClipView<S>& clip, const Body& whole, Memory memory)
      : body{Vector<Body::Bone>(memory), Vector<int>(memory), 0, whole.size}, tracks(memory) {
    const Vector<char> moving = find_moving(clip, memory);
    if (whole.bones.empty()) {
      for (int point = 0; point < whole.joints; ++point) {
        if (moving[point] != 0) add_track(point, body.joints++), ++size.translations;
      }
      return;
    }
    choose_joints(whole, moving, memory);
    const auto keep_or_fix = [&](int joint, int& track, Vec3<double>& rest, int& count) {
      if (track == none) return;
      const Four first = sample_of(clip.first, track);
      if (moving[track] == 0) rest = {first[0], first[1], first[2]};
      count += moving[track];
      track = moving[track] == 0 ? none : add_track(track, joint);
    };
    for (int joint = 0; joint < body.joints; ++joint)
      keep_or_fix(joint, body.bones[joint].translation, body.bones[joint].rest.translation, size.translations);
    for (int joint = 0; joint < body.joints; ++joint)
      keep_or_fix(joint, body.bones[joint].scale, body.bones[joint].rest.scale, size.scales);
  }

  Body body;
  PoseSize size;
  Vector<int> tracks;  // for each of its own, the whole body's

 private:
  int add_track(int track, int owner) {
    tracks.push_back(track);
    body.owners.push_back(owner);
    return static_cast<int>(tracks.size()) - 1;
  }

  // Keeps the joints that move or carry one that does. Those that only ride on them show the world pass how their
  // carrier turns, which a few do as well as hundreds.
  void choose_joints(const Body& whole, std::span<const char> moving, Memory memory) {
    constexpr int most_riders = 8;
    struct Use {
      bool needed = false;
      int carrier = none;  // itself, if it is needed
      int riders = 0;
      int kept_as = none;
    };
    Vector<Use> uses(whole.bones.size(), memory);
    for (std::size_t track = 0; track < moving.size(); ++track) uses[whole.owners[track]].needed |= moving[track] != 0;
    for (int joint = whole.joints - 1; joint >= 0; --joint) {
      if (const int parent = whole.bones[joint].parent; parent != none) uses[parent].needed |= uses[joint].needed;
    }
    for (int joint = 0; joint < whole.joints; ++joint) {
      const Body::Bone& bone = whole.bones[joint];
      const Use above = bone.parent == none ? Use() : uses[bone.parent];
      Use& use = uses[joint];
      use.carrier = use.needed ? joint : above.carrier;
      if (!use.needed && (use.carrier == none || ++uses[use.carrier].riders > most_riders)) continue;
      use.kept_as = add_track(joint, body.joints++);
      body.bones.emplace_back(bone).parent = above.kept_as;
    }
    size.rotations = body.joints;
  }
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
