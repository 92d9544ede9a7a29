// Made-up people who wear sensors, with their true sizes, for calibration's tests, benchmark and example.
#pragma once

#include <lissom/calibration/ready_sensors.hpp>
#include <lissom/calibration/size_prior.hpp>
#include <lissom/calibration/trial.hpp>
#include <random>
#include <vector>

namespace synthetic {

/// How a person differs from the population, and how well they are measured.
struct Sitting {
  unsigned seed = 1;
  double scale = 1;
  double noise = 0.002;        ///< Metres.
  double pose_error = 0.0524;  ///< Radians, for each joint and axis.
};

inline const std::vector<std::string> six_trackers = {"Head", "Waist", "LHand", "RHand", "LFoot", "RFoot"};

/// The 41 labels of CMU's marker set.
inline std::vector<std::string> cmu_markers() {
  std::vector<std::string> labels = {"C7", "CLAV", "T10", "STRN", "RBAC"};
  for (const char* word : {"FHD", "BHD", "SHO", "UPA", "ELB", "FRM", "WRA", "WRB", "FIN", "FWT", "BWT", "THI", "KNE",
                           "SHN", "ANK", "HEE", "TOE", "MT5"}) {
    for (const std::string side : {"L", "R"}) labels.push_back(side + word);
  }
  return labels;
}

/// One person, drawn from the built-in population, and what their sensors have seen so far.
class Wearer {
 public:
  using Vec = lissom::Vec3<double>;
  using Quat = lissom::Quat<double>;

  std::vector<double> sizes;
  lissom::Skeleton<double> skeleton;
  std::vector<lissom::Transform<double>> worn;  ///< Each sensor in its joint's space.
  lissom::Points<double> points;
  std::vector<Quat> orientations;
  std::vector<int> poses;

  Wearer(const lissom::BodyModel<double>& body, std::span<const lissom::BodySensor<double>> sensors,
         const Sitting& sitting = {})
      : skeleton(body.skeleton), body_(body), sitting_(sitting), random_(sitting.seed) {
    static const lissom::SizePrior prior = *lissom::principal_components(lissom::adults());
    sizes.assign(prior.mean.begin(), prior.mean.end());
    for (int n = 0; n < prior.size(); ++n) {
      const double weight = normal() * std::sqrt(prior.variances[n]);
      for (int k = 0; k < prior.size(); ++k) sizes[k] += weight * prior.axes[n * prior.size() + k];
    }
    for (double& size : sizes) size *= sitting.scale;
    std::vector<lissom::Joint<double>> joints;
    for (int j = 0; j < skeleton.size(); ++j) joints.emplace_back(body.skeleton.joint(j)).rest.translation.setZero();
    for (const auto& term : body.terms) joints[term.joint].rest.translation += term.direction * sizes[term.size];
    skeleton = *lissom::Skeleton<double>::create(joints);
    for (const auto& sensor : sensors) {
      Vec place = (sensor.place + scatter(sensor.place_sd)) * sitting.scale;
      if (sensor.toward != lissom::none) place += joints[sensor.toward].rest.translation * sensor.along;
      worn.push_back({place, wobble(sensor.mount_sd)});
      carriers_.push_back(sensor.joint);
      points.names.push_back(sensor.name);
    }
  }

  /// Attempts a reference pose somewhere on the floor, and is noted as having struck `claimed`.
  void strike(int pose, int claimed) {
    lissom::Pose<double> struck(skeleton);
    const auto view = struck.view();
    for (int j = 0; j < skeleton.size(); ++j)
      view.rotations.set(j, body_.poses[pose].rotations[j] * wobble(sitting_.pose_error));
    view.rotations.set(0, lissom::exp_map<double>(Vec::UnitY() * 3 * normal()) * view.rotations[0]);
    double lowest = 0;
    for (const char* name : {"LeftToeBase", "RightToeBase"}) {
      const int toe = skeleton.find(name);
      const auto foot = world_transform(skeleton, view, skeleton.parent(toe));
      const Vec ball = skeleton.rest(toe).translation;
      lowest = std::min({lowest, (foot * ball).y(), (foot * Vec(0, ball.y(), 0)).y()});
    }
    view.translations.set(0, Vec(1 + normal(), -lowest, normal()));
    observe(view, points.times.empty() ? 0 : points.times.back() + 1);
    poses.push_back(claimed);
  }

  /// Attempts every reference pose in turn.
  Wearer& strike_all() {
    for (int pose = 0; pose < body_.poses.size(); ++pose) strike(pose, pose);
    return *this;
  }

  /// Flows from each reference pose to the next while turning, and returns that motion. No pose is noted.
  lissom::Clip<double> move(int frames) {
    lissom::Clip<double> clip(skeleton, frames, 1.0 / 30);
    for (int frame = 0; frame < frames; ++frame) {
      const double at = frame / 30.0, share = lissom::smoothstep(at - std::floor(at));
      const auto from = body_.poses[static_cast<int>(at + 1) % body_.poses.size()];
      const auto to = body_.poses[static_cast<int>(at + 2) % body_.poses.size()];
      for (int j = 0; j < skeleton.size(); ++j)
        clip[frame].rotations.set(j, from.rotations[j].slerp(share, to.rotations[j]));
      clip[frame].rotations.set(0, lissom::exp_map<double>(Vec::UnitY() * at) * clip[frame].rotations[0]);
      clip[frame].translations.set(0, Vec(std::sin(at), 1, 0.2 * at));
      observe(clip[frame], at);
    }
    return clip;
  }

  /// The orientations as x, y, z, w.
  std::span<const double> quaternions() const {
    return {orientations.empty() ? nullptr : orientations[0].coeffs().data(), 4 * orientations.size()};
  }

  lissom::Trial<double> trial() const { return {points.view(), {}, quaternions(), poses}; }

  /// The mean distance of estimates, each with a `value`, from the true sizes.
  template <typename Estimates>
  double size_error(const Estimates& found) const {
    double sum = 0;
    for (std::size_t k = 0; k < sizes.size(); ++k) sum += std::abs(found[k].value - sizes[k]);
    return sum / static_cast<double>(sizes.size());
  }

 private:
  // Box and Muller's, as the standard library's distributions differ from one vendor to the next.
  double normal() {
    const auto uniform = [&] { return (static_cast<double>(random_()) + 0.5) / 0x1p32; };
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }
  Vec scatter(double sd) { return Vec{normal(), normal(), normal()} * sd; }
  Quat wobble(double sd) { return lissom::exp_map(scatter(sd)); }

  void observe(const lissom::ConstPoseView<double>& pose, double time) {
    points.times.push_back(time);
    for (std::size_t m = 0; m < worn.size(); ++m) {
      const auto sensor = world_transform(skeleton, pose, carriers_[m]) * worn[m];
      const Vec at = sensor.translation + scatter(sitting_.noise);
      points.positions.insert(points.positions.end(), at.begin(), at.end());
      orientations.emplace_back(sensor.rotation * wobble(lissom::detail::one_degree));
    }
  }

  lissom::BodyModel<double> body_;
  Sitting sitting_;
  std::mt19937 random_;
  std::vector<int> carriers_;
};

}  // namespace synthetic
