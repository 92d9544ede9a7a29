// One frame from a 28-joint capture skeleton onto game characters: one with fingers, and one with twist joints.
#include <benchmark/benchmark.h>

#include <lissom/retarget/retargeter.hpp>
#include <synthetic/walk.hpp>

#include "../../tests/support/rigs.hpp"

namespace skeleton_bench {

lissom::Skeleton<float> character(const char* family) {
  const auto plain = support::build_rig(family).skeleton;
  const auto rig = support::Disguise(plain.size(), 1, support::y_to_z, 100)(plain);
  std::vector<lissom::Joint<float>> joints;
  for (int joint = 0; joint < rig.size(); ++joint) {
    const auto& rest = rig.rest(joint);
    joints.push_back(
        {rig.name(joint), rig.parent(joint), {rest.translation.cast<float>(), rest.rotation.cast<float>()}});
  }
  return *lissom::Skeleton<float>::create(joints);
}

void one_frame(benchmark::State& state, const char* family) {
  const auto source = synthetic::person<float>();
  const auto clip = synthetic::walk(source);
  const auto target = character(family);
  auto retargeter = *lissom::Retargeter<float>::create(source, target);
  lissom::Pose<float> pose(target);
  for ([[maybe_unused]] auto iteration : state) {
    for (int frame = 0; frame < clip.size(); ++frame) {
      benchmark::DoNotOptimize(retargeter.update(clip[frame], pose));
      benchmark::ClobberMemory();
    }
  }
  state.counters["items"] = clip.size();
}

BENCHMARK_CAPTURE(one_frame, fingers, "Mixamo")->Name("retarget.skeleton/lissom");
BENCHMARK_CAPTURE(one_frame, twist, "Unreal")->Name("retarget.skeleton_twist/lissom");

}  // namespace skeleton_bench
