// Writes a motion as BVH, reads it back, lifts it, and writes it again.
#include <cstdio>
#include <lissom/io/bvh_read.hpp>
#include <lissom/io/bvh_write.hpp>
#include <synthetic/walk.hpp>

namespace io = lissom::io;

lissom::Result<io::Warnings> lift(const io::Path& input, const io::Path& output) {
  auto motion = io::read_bvh<float>(input);
  if (!motion) return motion.error();  // "walk.bvh:58: the row has 68 values, but the hierarchy has 72 channels"
  for (int frame = 0; frame < motion->clip.size(); ++frame) motion->clip[frame].translations.at(0)[1] += 0.5F;
  return io::write_bvh(output, *motion);
}

int main() {
  const auto skeleton = synthetic::person<float>();
  auto done = io::write_bvh("example_walk.bvh", io::Motion<float>{skeleton, synthetic::walk(skeleton, {})});
  if (done) done = lift("example_walk.bvh", "example_lifted.bvh");
  std::puts(done ? "wrote example_walk.bvh and example_lifted.bvh" : done.error().message.c_str());
  return done ? 0 : 1;
}
