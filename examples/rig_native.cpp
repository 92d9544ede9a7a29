// Turns a walk into curves for the ready humanoid rig, and thins their keys.
#include <cstdio>
#include <lissom/rig/humanoid_rig.hpp>
#include <lissom/rig/key_reduction.hpp>
#include <lissom/rig/motion.hpp>
#include <lissom/rig/solve_rig.hpp>
#include <synthetic/walk.hpp>

int report(const lissom::Error& error) {
  std::fprintf(stderr, "%s\n", error.message.c_str());
  return 1;
}

int main() {
  const lissom::Skeleton<double> skeleton = synthetic::person<double>();
  const lissom::Clip<double> walk = synthetic::walk(skeleton, {.seconds = 2});

  const auto humanoid = lissom::Humanoid::find(skeleton);
  const auto description = humanoid ? lissom::humanoid_rig(skeleton, *humanoid) : humanoid.error();
  auto rig = description ? lissom::NativeRig::create(*description) : description.error();
  if (!rig) return report(rig.error());

  const auto targets = lissom::clip_targets(*rig, skeleton, walk, lissom::JointMatch::one_to_one(skeleton.size()));
  const auto solution = targets ? lissom::solve_rig(*rig, *targets) : targets.error();
  const auto reduced = solution ? lissom::reduce_keys(*rig, solution->curves, 0.002) : solution.error();
  if (!reduced) return report(reduced.error());

  std::printf("mean error %.3f mm; %d of %zu keys keep the joints within 2 mm\n", 1000 * solution->error.mean,
              static_cast<int>(reduced->keys), solution->curves.values.size());
  return solution->error.mean < 1e-3 ? 0 : 1;
}
