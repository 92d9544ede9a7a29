// Puts a walk onto a character with other proportions: for a whole clip, and live.
#include <cstdio>
#include <lissom/pipeline/retarget.hpp>
#include <synthetic/walk.hpp>

// The same person in centimetres, with half the legs, broad hips and arms that rest in an A pose.
lissom::Skeleton<double> make_dwarf(const lissom::Skeleton<double>& person) {
  std::vector<lissom::Joint<double>> joints;
  for (int index = 0; index < person.size(); ++index) {
    lissom::Joint<double>& joint = joints.emplace_back(person.joint(index));
    lissom::Vec3<double>& offset = joint.rest.translation;
    if (joint.name == "Hips") offset.y() -= 0.42;
    if (joint.name.ends_with("UpLeg")) offset.x() *= 2;
    if (joint.name.ends_with("tLeg") || joint.name.ends_with("Foot")) offset /= 2;
    if (joint.name.ends_with("tArm"))
      joint.rest.rotation = lissom::exp_map<double>({0, 0, offset.x() > 0 ? -0.8 : 0.8});
    offset *= 100;
  }
  return *lissom::Skeleton<double>::create(joints);
}

int report(const lissom::Error& error) {
  std::puts(error.message.c_str());
  return 1;
}

int main() {
  const auto actor = synthetic::person<double>();
  const auto walk = synthetic::walk(actor);
  const auto dwarf = make_dwarf(actor);

  const auto result = lissom::retarget_motion(actor, walk, dwarf);
  if (!result) return report(result.error());
  std::printf("sliding: %.2f -> %.2f cm/s\n", result->feet.sliding_before, result->feet.sliding_after);

  auto retargeter = lissom::Retargeter<double>::create(actor, dwarf);  // may allocate, may fail
  if (!retargeter) return report(retargeter.error());
  lissom::Pose<double> pose(dwarf);
  for (int frame = 0; frame < walk.size(); ++frame) {
    retargeter->update(walk[frame], pose);  // allocates nothing
  }
  std::printf("the dwarf walked %.0f cm\n", pose.view().translations[0].z());
}
