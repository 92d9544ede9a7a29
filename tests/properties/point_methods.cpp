// The methods that take joint positions: the pose solver, calibration and capture.
#include <lissom/calibration/calibrator.hpp>
#include <lissom/calibration/ready_sensors.hpp>
#include <lissom/calibration/standard_body.hpp>
#include <lissom/calibration/trial_recorder.hpp>
#include <lissom/pipeline/capture.hpp>
#include <lissom/pipeline/live_capture.hpp>
#include <lissom/retarget/solve_poses.hpp>

#include "hosting.hpp"

namespace properties {

// The synthetic person's joints, under a Kinect's names.
constexpr auto sensor_joints = [] {
  using enum BodyPoint;
  return std::array<SensorJoint, 28>{{{"SpineBase", none, pelvis},
                                      {},
                                      {"SpineMid", none, spine},
                                      {},
                                      {"Neck", none, neck},
                                      {"Head", none, head},
                                      {},
                                      {},
                                      {},
                                      {"ShoulderLeft", none, left_shoulder},
                                      {"ElbowLeft", none, left_elbow},
                                      {"WristLeft", none, left_wrist},
                                      {},
                                      {},
                                      {"ShoulderRight", none, right_shoulder},
                                      {"ElbowRight", none, right_elbow},
                                      {"WristRight", none, right_wrist},
                                      {},
                                      {"HipLeft", none, left_hip},
                                      {"KneeLeft", none, left_knee},
                                      {"AnkleLeft", none, left_ankle},
                                      {"FootLeft", none, left_toe},
                                      {},
                                      {"HipRight", none, right_hip},
                                      {"KneeRight", none, right_knee},
                                      {"AnkleRight", none, right_ankle},
                                      {"FootRight", none, right_toe},
                                      {}}};
}();

template <typename T>
SensorLayout layout_of(const Given<T>& given) {
  return {"test", std::span(sensor_joints).first(given.skeleton.size()), 1 / given.convention.unit,
          given.convention.axes};
}

template <typename T>
struct Solving {
  PoseSolver<T> solver;

  static Result<Solving> create(const Given<T>& given, Host& host) {
    return wrapped<Solving>(host, [&] {
      return PoseSolver<T>::create(given.skeleton, joint_targets(given.skeleton, host.memory), {}, host.memory);
    });
  }
  const Skeleton<T>& skeleton(const Given<T>& given) const { return given.skeleton; }
  void update(const Given<T>& given, const PoseView<T>& result, double dt) {
    solver.update({given.positions.points()[0]}, result, static_cast<T>(dt));
  }
  void reset() { solver.reset(); }
};

// Its result is the calibrated body at rest. It solves whenever the frames that it has seen have doubled.
template <typename T>
struct Calibrating {
  Calibrator<T> calibrator;
  TrialRecorder<T> recorder;
  Skeleton<T> body;  // in which every joint translates
  unsigned frames = 0;

  static Result<Calibrating> create(const Given<T>& given, Host& host) {
    std::vector<std::string_view> labels(given.skeleton.size());
    for (std::size_t i = 0; i < labels.size(); ++i) labels[i] = sensor_joints[i].name;
    return counted(host, [&]() -> Result<Calibrating> {
      const BodyModel<T> model = standard_body<T>(host.memory);
      auto made =
          Calibrator<T>::create(model, ready_sensors(model, labels, SensorSet::depth, host.memory), {}, host.memory);
      if (!made) return made.error();
      Vector<Joint<T>> joints(model.skeleton.size(), host.memory);
      for (int joint = 0; joint < model.skeleton.size(); ++joint)
        (joints[joint] = model.skeleton.joint(joint)).translates = true;
      return Calibrating{*std::move(made), *TrialRecorder<T>::create(given.skeleton.size(), 96, host.memory),
                         *Skeleton<T>::create(joints, host.memory)};
    });
  }
  const Skeleton<T>& skeleton(const Given<T>& /*given*/) const { return body; }
  void update(const Given<T>& given, const PoseView<T>& result, double /*dt*/) {
    recorder.add(given.positions.points()[0]);
    if (std::has_single_bit(++frames)) static_cast<void>(calibrator.solve(recorder.trial()));
    for (int joint = 0; joint < body.size(); ++joint)
      result.translations.set(joint, calibrator.result().translations[joint]);
  }
  void reset() { recorder.reset(), frames = 0; }
};

template <typename T>
struct Capturing {
  LiveCapture<T> capture;
  double clock = 0;

  static Result<Capturing> create(const Given<T>& given, Host& host) {
    return wrapped<Capturing>(host, [&] { return LiveCapture<T>::create(layout_of(given), {}, host.memory); });
  }
  const Skeleton<T>& skeleton(const Given<T>& /*given*/) const { return capture.skeleton(); }
  void update(const Given<T>& given, const PoseView<T>& result, double dt) {
    capture.update(sensor_frame<T>(layout_of(given), given.positions.points()[0]), clock += dt);
    copy_pose<T>(capture.pose(), result);
  }
  void reset() { capture.reset(), clock = 0; }
};

Result<Motion> solve_all(const Given<double>& given, Host& host) {
  const auto solved = counted(host, [&] {
    return solve_poses(given.skeleton, joint_targets(given.skeleton, host.memory), {given.positions.points()}, {},
                       host.memory);
  });
  if (!solved) return solved.error();
  return motion_of(given.skeleton, solved->clip);
}

Result<Motion> capture_all(const Given<double>& given, Host& host) {
  const PointsView<const double> points = given.positions.points();
  std::vector<SensorFrame<double>> frames(points.size());
  for (int frame = 0; frame < points.size(); ++frame)
    frames[frame] = sensor_frame<double>(layout_of(given), points[frame]);
  const auto taken =
      counted(host, [&] { return capture<double>(layout_of(given), frames, points.times, {}, host.memory); });
  if (!taken) return taken.error();
  return motion_of(taken->skeleton, taken->clip);
}

std::vector<Method> point_methods() {
  return {live<Solving, double>("PoseSolver"),
          live<Solving, float>("PoseSolver"),
          live<Calibrating, double>("Calibrator", true),
          live<Calibrating, float>("Calibrator", true),
          live<Capturing, double>("LiveCapture", true),
          live<Capturing, float>("LiveCapture", true),
          offline<solve_all>("solve_poses"),
          offline<capture_all>("capture", true)};
}

}  // namespace properties
