// The C++ side of overhead.py: for each job that is named on stdin, it prints the processor seconds of one call.
// The methods work in place, on a copy that is made before the clock starts.
#include <ctime>
#include <iostream>
#include <jobs/arrays.hpp>
#include <jobs/calibrating.hpp>
#include <jobs/capturing.hpp>
#include <jobs/documents.hpp>
#include <jobs/live.hpp>
#include <jobs/measuring.hpp>
#include <jobs/viewing.hpp>
#include <lissom/pipeline/clean.hpp>
#include <map>

void lissom::jobs::warn(std::string_view /*message*/) {}
void lissom::jobs::progress(std::string_view /*stage*/, double /*share*/) {}

namespace {

using namespace lissom;
using namespace lissom::jobs;
using Jobs = std::map<std::string, std::function<void()>>;

struct Bench {
  std::string folder;
  Motion motion = load_motion(folder + "/walk.bvh"), character = load_motion(folder + "/character.bvh");
  const Skeleton<double>& skeleton = motion.skeleton;
  MotionView view{motion, "walk"};
  Points<double> points = positions_in_world(view);
  double dt = motion.clip.times()[1];
  NativeRig rig = native_rig(load_rig(folder + "/rig.json"), "rig");
  Clip<double> clip = motion.clip;
  std::optional<ControlCurves> curves = {};
  FootLockOptions<double> feet = {};
  std::array<FootContact, 2> contacts = {};
  std::clock_t start = 0;  // A job sets it again after a set-up that is not to count.

  std::vector<Leg> find_legs() {
    std::vector<Leg> legs = legs_for(view);
    place_ground(feet, view, legs);
    return legs;
  }

  void solve() { curves = solve_controls(rig, {own_targets(rig, view)->view()}, {}, false, "rig").curves; }

  void each_frame(const auto& update) {
    start = std::clock();
    for (int frame = 0; frame < clip.size(); ++frame) update(frame);
  }

  void add_whole_clips(Jobs& jobs) {
    jobs["load"] = [&] { load_motion(folder + "/walk.bvh"); };
    jobs["save"] = [&] { save_motion(folder + "/saved.bvh", motion); };
    jobs["world_positions"] = [&] { positions_in_world(view); };
    jobs["clean_feet"] = [&] { must(clean_feet(skeleton, find_legs(), clip, feet)); };
    jobs["smooth"] = [&] { must(smooth(skeleton, clip)); };
    jobs["clean"] = [&] {
      const std::vector<Leg> legs = find_legs();
      must(clean(skeleton, legs, clip, {.feet = feet}));
    };
    jobs["clean_live"] = [&] {
      const std::vector<Leg> legs = find_legs();
      must(clean_live(skeleton, legs, clip, {.feet = feet}));
    };
    jobs["decompose"] = [&] { must(decompose(skeleton, motion.clip)); };
    jobs["metrics"] = [&] { measure(view, find_legs(), feet, {}); };
    jobs["retarget"] = [&] { retarget_onto(view, {character, "character"}, {}); };
    jobs["fit"] = [&] { fit_to_points(points, {}, "points"); };
    jobs["make_rig"] = [&] { native_rig(ready_rig(view, {}), "rig"); };
    jobs["solve_rig"] = [&] { solve(); };
    jobs["play"] = [&] {
      if (!curves) solve();
      ControlCurves own = *curves;
      start = std::clock();
      play_controls(rig, std::move(own), "curves");
    };
    jobs["calibrate"] = [&] { calibrate_trial({points.view()}, points.names, {}, {}); };
    jobs["capture"] = [&] {
      const io::Recording<double> seen = recording_of(points.view(), points.names, {}, {}, "points");
      must(capture_take(seen.found.layout(), seen.frames, seen.times, {}, false));
    };
    jobs["view"] = [&] {
      std::vector<Shown> shown{{motion, "walk", "", ""}};
      start = std::clock();
      page_of(shown);
    };
  }

  void add_live_classes(Jobs& jobs) {
    jobs["FootLock"] = [&] {
      const std::vector<Leg> legs = find_legs();
      const LiveFeet update = live_feet(view, legs, feet);
      each_frame([&](int frame) { update(clip[frame], dt, {}, contacts); });
    };
    jobs["LiveSmoother"] = [&] {
      const LiveSmoothing update = live_smoothing(&skeleton, 0, {});
      each_frame([&](int frame) { update(clip[frame], dt, {}); });
    };
    jobs["Retargeter"] = [&] {
      Skeleton<double> moving = character.skeleton;
      const LiveRetargeting update = live_retargeting(view, {character, "character"}, {}, moving);
      Pose<double> pose(moving);
      each_frame([&](int frame) { update(motion.clip[frame], pose); });
    };
    jobs["PoseSolver"] = [&] {
      const LiveSolving update = live_solving(skeleton, joint_targets(skeleton), {});
      each_frame([&](int frame) { update({.positions = points.view()[frame]}, clip[0], dt); });
    };
    jobs["RigSolver"] = [&] {
      const LiveRigging update = live_rigging(rig, {});
      const Points<double> targets = *own_targets(rig, view);
      std::vector<double> values(rig.layout().channels.size());
      each_frame([&](int frame) { update(targets.view()[frame], dt, {}, values); });
    };
    jobs["LiveCapture"] = [&] {
      FoundLayout found = must(find_layout(std::vector<std::string>(points.names.begin(), points.names.end())));
      found.sensor.unit = 0.01;
      std::optional<Skeleton<double>> body;
      const LiveCapturing update = live_capturing(found.layout(), {}, body);
      Pose<double> pose(*body);
      each_frame([&](int frame) {
        update(sensor_frame<double>(found.layout(), points.view()[frame]), points.times[frame], pose, contacts);
      });
    };
  }
};

}  // namespace

int main(int /*count*/, char** arguments) {
  Bench bench{arguments[1]};
  Jobs jobs;
  bench.add_whole_clips(jobs);
  bench.add_live_classes(jobs);
  for (std::string name; std::cin >> name;) {
    bench.clip = bench.motion.clip;
    bench.start = std::clock();
    jobs.at(name)();
    std::cout << static_cast<double>(std::clock() - bench.start) / CLOCKS_PER_SEC << '\n' << std::flush;
  }
}
