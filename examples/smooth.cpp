// Denoises a jittery walk, splits it into layers to exaggerate the arms, and smooths it live.
#include <cstdio>
#include <lissom/decomposition/layers.hpp>
#include <lissom/decomposition/live_smoother.hpp>
#include <lissom/decomposition/smooth.hpp>
#include <random>
#include <synthetic/walk.hpp>

namespace {

lissom::Clip<float> with_jitter(lissom::Clip<float> clip) {
  std::mt19937 random(0);
  std::normal_distribution<float> noise(0, 0.02F);
  for (int frame = 0; frame < clip.size(); ++frame) {
    const auto rotations = clip[frame].rotations;
    for (int joint = 0; joint < rotations.size; ++joint) {
      rotations.set(joint, rotations[joint] * lissom::exp_map<float>({noise(random), noise(random), noise(random)}));
    }
  }
  return clip;
}

int report(const lissom::Error& error) {
  std::fprintf(stderr, "%s\n", error.message.c_str());
  return 1;
}

}  // namespace

int main() {
  const auto skeleton = synthetic::person<float>();
  const lissom::Clip<float> truth = synthetic::walk(skeleton);
  const lissom::Clip<float> capture = with_jitter(truth);
  const auto show = [&](const char* name, const lissom::Clip<float>& motion) {
    const auto a = lissom::world_positions(skeleton, motion), b = lissom::world_positions(skeleton, truth);
    const auto count = static_cast<Eigen::Index>(a.positions.size() / 3);
    using Places = Eigen::Map<const Eigen::Matrix3Xf>;
    const float metres =
        (Places(a.positions.data(), 3, count) - Places(b.positions.data(), 3, count)).colwise().norm().mean();
    std::printf("%-12s %5.1f mm from the true walk\n", name, 1000.0 * metres);
  };
  show("capture", capture);

  lissom::Clip<float> clip = capture;
  const auto found = lissom::smooth(skeleton, clip);  // in place
  if (!found) return report(found.error());
  show("smoothed", clip);

  const auto layers = lissom::decompose(skeleton, capture);
  if (!layers) return report(layers.error());
  std::vector<float> weights(skeleton.size(), 1);
  weights[skeleton.find("LeftArm")] = weights[skeleton.find("RightArm")] = 1.8F;
  const auto swagger = lissom::compose(skeleton, *layers, {.by_joint = weights});  // no new fit
  if (!swagger) return report(swagger.error());
  show("exaggerated", *swagger);

  clip = capture;
  auto smoother = lissom::LiveSmoother<float>::create(skeleton);
  if (!smoother) return report(smoother.error());
  for (int frame = 0; frame < clip.size(); ++frame) smoother->update(clip[frame], 1.0F / 60);  // allocates nothing
  show("live", clip);
}
