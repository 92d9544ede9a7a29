// lissom blender MOTION: the solver behind the Blender add-on and tools/blender/bake.
#include <jobs/retargeting.hpp>
#include <jobs/rigging.hpp>

#include "blender_pipe.hpp"
#include "performers.hpp"

namespace lissom::cli {
namespace blending {

struct Arguments {
  std::string motion;
  Timeline timeline;
  int protocol = 0;
  int frames = 0;
  bool partial = false;
  bool black_box = false;
};

Points<double> motion_targets(const NativeRig& rig, BlenderPipe& pipe, const Arguments& arguments,
                              const SourceOptions& loading) {
  const std::string& name = arguments.motion;
  const bool is_armature = arguments.frames > 0;
  if (!is_armature && is_table(name)) return retargeted_targets(rig, {load_source(name, loading), name}, "the rig");
  const auto sampled = [&] {
    const RigDescription source = pipe.read_rig(name);
    const auto poses = pipe.read_floats(floats_in_pose * source.joints.size() * arguments.frames);
    return sampled_motion(source.joints, poses, arguments.timeline.rate, name);
  };
  Motion motion = is_armature ? sampled() : load_motion(name, *loading.reading);
  if (motion.clip.size() == 0) throw Failure(name + ": holds no motion");
  if (auto own = own_targets(rig, {motion, name})) return *std::move(own);
  motion.roles = settle_roles({motion, name}, {load_role_map(loading.map).source, loading.map, "source"});
  MotionView view(motion, name);
  view.is_gltf = view.is_gltf || is_armature;  // Its rest pose is a modelled character's too.
  return retargeted_targets(rig, view, "the rig");
}

// The marks that show a joint's turn are left out: a hinge is not meant to meet them.
void report(const NativeRig& rig, const HostedSolution& hosted, std::span<const double> frames) {
  constexpr double unreached = 0.05;  // Of the rig's size.
  const RigLayout& layout = rig.layout();
  const RigSolution& solution = hosted.solution;
  double sum = 0;
  int count = 0;
  int worst = solution.worst_point;
  for (int point = 0; point < std::ssize(layout.points); ++point) {
    const RigError& error = solution.point_errors[point];
    const bool is_turn = point > 0 && rig.joint_of(point) != none && rig.joint_of(point) == rig.joint_of(point - 1);
    if (is_turn || error.worst_frame == none) continue;
    sum += error.mean;
    if (++count == 1 || error.worst > solution.point_errors[worst].worst) worst = point;
  }
  const RigError& error = solution.point_errors[worst];
  const std::string place =
      fmt::format("{} in frame {}", std::string_view(layout.points[worst].name), frames[error.worst_frame]);
  say("baked {} frames{}, with {:.1f} evaluations in Blender a frame", frames.size(),
      hosted.by_black_box ? " through Blender alone" : "",
      static_cast<double>(hosted.host_calls) / static_cast<double>(frames.size()));
  say("error: mean {:.3g}, worst {:.3g} at {} (a leg is {:.3g})", sum / maximum(count, 1), error.worst, place,
      layout.size);
  if (error.worst > unreached * layout.size) warn("the rig does not reach the pose at " + place);
  warn_of_jumps(solution);
}

void run(const Arguments& arguments, const SourceOptions& loading) {
  if (arguments.protocol != BlenderPipe::version)
    throw WrongCall(
        "this command serves the Blender add-on of its own version; to bake, use that or tools/blender/bake");
  BlenderPipe pipe;
  RigDescription description = pipe.read_rig("the rig");
  const std::size_t bones = description.nodes.size();
  const std::span<const float> lengths = pipe.read_floats(bones);
  std::optional<BakeTargets> targets;
  if (arguments.frames == 0 && is_table(arguments.motion))
    targets = load_marks(arguments.motion, arguments.timeline, lengths, description);
  using enum RigLikeness;
  RigLikeness likeness = arguments.black_box ? layout : arguments.partial ? partial : whole;
  const NativeRig rig = exported_rig(std::move(description), likeness);
  if (!targets)
    targets = on_timeline(motion_targets(rig, pipe, arguments, loading), arguments.timeline, arguments.motion);

  const RigHost blender = [&](std::span<const double> values, std::span<Vec3<double>> points) {
    rig.points_on(pipe.pose(values, bones), points);
  };
  const RigTargets aim{.points = targets->points.view(), .progress = BlenderPipe::progress};
  const HostedSolution hosted = solve_bake(rig, likeness, blender, aim, arguments.motion);
  BlenderPipe::send(targets->frames, rig.layout(), hosted.solution.curves);
  report(rig, hosted, targets->frames);
}

}  // namespace blending

void blender_command(Command& command) {
  auto& arguments = command.state<blending::Arguments>();
  command.required("MOTION", arguments.motion, "A motion file or a CSV of points; with --frames, an armature's name");
  command.option("--protocol", arguments.protocol, "The version of what the add-on says on stdin");
  command.option("--fps", arguments.timeline.rate, "The scene's frames a second").range = {1e-3, 1e6};
  command.option("--start", arguments.timeline.start, "The scene's frame at which the motion begins");
  command.option("--frames", arguments.frames, "So many frames of an armature come on stdin").range = {0, 3e6};
  command.option("--partial", arguments.partial, "The rig on stdin lacks some of what Blender's has");
  command.option("--black-box", arguments.black_box, "Solve through Blender alone");
  const SourceOptions& loading = source_options(command);
  command.run = [&] { blending::run(arguments, loading); };
}

}  // namespace lissom::cli
