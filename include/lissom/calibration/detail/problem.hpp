/// \file
/// The unknowns, observations and weights of a calibration. Each solver reads and moves this one state.
#pragma once

#include <lissom/calibration/detail/joint_ranges.hpp>
#include <lissom/calibration/detail/shape.hpp>
#include <lissom/core/detail/axes.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail::sizing {

/// Writes three consecutive numbers.
template <typename T>
LISSOM_INLINE void store(T* at, const Triple<T>& v) {
  at[0] = v.x, at[1] = v.y, at[2] = v.z;
}

/// Adds to three consecutive numbers.
template <typename T>
LISSOM_INLINE void add_to(T* at, const Triple<T>& v) {
  at[0] += v.x, at[1] += v.y, at[2] += v.z;
}

/// One joint in one frame. Its local rotation is exp(turn) `expected`, and `turn` is an unknown.
template <typename T>
struct JointFit {
  Axes<T> expected = Axes<T>::identity();
  Triple<T> precision = {};  // Of `turn`, before noise is estimated.
  T weight = 1;              // On `precision`: the estimated noise and the loss.
  Triple<T> position = {};
  Axes<T> rotation = Axes<T>::identity();  // In the world.
  Axes<T> rate = Axes<T>::identity();      // The joint's turn in the world for a change of `turn`.
};

/// What one sensor saw in one frame, in metres and the template's axes.
template <typename T>
struct Sighting {
  Triple<T> position = {};
  Quat<T> orientation = Quat<T>::Identity();
  T trust = 0, turn_trust = 0;  // Zero if it did not.
  int point = none;
};

/// One sensor in one frame. Errors are what was seen less what the model has, in world axes.
template <typename T>
struct SensorFit {
  Sighting<T> seen;
  Triple<T> lever = {};  // From its joint.
  Triple<T> error = {}, turn_error = {};
  T weight = 0, turn_weight = 0;
};

/// One sensor, over all frames. Its mount is exp(unknown) `mount`.
template <typename T>
struct SensorPrior {
  int unknown = 0;  // Three for the place, then three for any mount.
  Quat<T> mount = Quat<T>::Identity();
  T mount_precision = 0;
  Triple<T> expected = {};  // The place, for the present shape.
  Axes<T> mount_rate = Axes<T>::identity();
  T weight = 0;
};

/// A heel or the ball of a foot in one frame. The lowest is on the floor.
template <typename T>
struct SoleFit {
  int joint = none;  // The toe.
  bool is_heel = false;
  Triple<T> lever = {};  // From it.
  T error = 0, weight = 0;
};

/// One fitted frame.
template <typename T>
struct FrameFit {
  int frame = 0, pose = none;
  Vector<JointFit<T>> joints;
  Vector<SensorFit<T>> sensors;
  Vector<SoleFit<T>> soles;
};

/// Variances, as factors on the stated ones.
template <typename T>
struct NoiseLevels {
  T position = 1, orientation = 1, pose = 1;
};

template <typename T>
struct Problem {
  BodyModel<T> body;
  Vector<BodySensor<T>> sensors;
  CalibrationOptions<T> options;
  Shape<T> shape;
  Vector<JointRange<T>> ranges;
  Vector<int> order;  // The joints that have a sensor or a sole on or below them, depth first. No other moves.
  Vector<SensorPrior<T>> priors;
  Vector<FrameFit<T>> frames;
  int count = 0;     // Of the frames in use.
  int shape_at = 0;  // Where the shape starts in `x`.

  Vector<T> x;  // The sensors' unknowns in `order`, the shape, then for each frame the root's position and the turns.
  Vector<Triple<T>> translations;
  Vector<T> shape_weights;
  NoiseLevels<T> noise;
  T scale_variance = 0, floor_variance = 0, stated_floor = 0;

  Problem(const BodyModel<T>& model, std::span<const BodySensor<T>> worn, const CalibrationOptions<T>& chosen,
          Shape<T> rows, Memory memory)
      : body(model),
        sensors(worn.begin(), worn.end(), memory),
        options(chosen),
        shape(std::move(rows)),
        ranges(joint_ranges(model, memory)),
        order(memory),
        priors(worn.size(), memory),
        frames(memory),
        x(memory),
        translations(ranges.size(), memory),
        shape_weights(shape.variances) {
    options.measured = {};
    for (int m = 0; m < sensor_count(); ++m) {
      sensors[m].point = sensors[m].point.value_or(m);
      if (!options.weighted) sensors[m].noise = 1, sensors[m].place_sd = Shape<T>::unbound, sensors[m].mount_sd = 0;
      sensors[m].place_sd = maximum(sensors[m].place_sd, Shape<T>::held);
    }
    FrameFit<T> frame{0, none, Vector<JointFit<T>>(ranges.size(), memory), Vector<SensorFit<T>>(worn.size(), memory),
                      Vector<SoleFit<T>>(memory)};
    for (int joint = 0; joint < joint_count(); ++joint) {
      ranges[joint].is_sole = ranges[joint].is_sole && options.floor;
      if (ranges[joint].is_sole) frame.soles.insert(frame.soles.end(), {{joint, false}, {joint, true}});
    }
    frames.assign(static_cast<std::size_t>(options.max_frames), frame);
    visit(0);
    x.resize(static_cast<std::size_t>(root_at(options.max_frames)));
  }

  int joint_count() const { return body.skeleton.size(); }
  int sensor_count() const { return static_cast<int>(sensors.size()); }
  int point(int sensor) const { return sensors[sensor].point.value_or(none); }
  int parent(int joint) const { return body.skeleton.parent(joint); }
  bool carries(int joint, int below) const { return joint == below || body.skeleton.is_below(below, joint); }
  bool is_oriented(int sensor) const { return sensors[sensor].mount_sd > 0; }

  /// What one frame counts for.
  T frame_share() const { return minimum(T(options.independent_frames) / T(count), T(1)); }

  int shared_size() const { return shape_at + shape.size(); }
  int root_at(int frame) const { return shared_size() + frame * 3 * (joint_count() + 1); }
  int turn_at(int frame, int joint) const { return root_at(frame) + 3 * (joint + 1); }
  Triple<T> three(int at) const { return {x[at], x[at + 1], x[at + 2]}; }
  T scale() const { return x[shape_at + Shape<T>::scale]; }
  T floor() const { return x[shape_at + Shape<T>::floor]; }

  /// One of the shape's rows, at the present shape.
  T value(const DenseRows<T>& rows, int row) const {
    return rows.row(row).dot(Eigen::Map<const typename DenseRows<T>::Row>(x.data() + shape_at, shape.size()));
  }
  /// How far one unknown of the shape is from its prior's mean.
  T shape_error(int unknown) const { return (unknown == Shape<T>::scale ? 1 : 0) - x[shape_at + unknown]; }
  /// How far a sensor's place is from the expected one.
  Triple<T> place_error(int sensor) const { return priors[sensor].expected - three(priors[sensor].unknown); }

 private:
  void visit(int joint) {
    bool matters = false;
    for (const BodySensor<T>& sensor : sensors) matters = matters || carries(joint, sensor.joint);
    for (const SoleFit<T>& sole : frames[0].soles) matters = matters || carries(joint, sole.joint);
    if (!matters) return;
    order.push_back(joint);
    for (int m = 0; m < sensor_count(); ++m) {
      if (sensors[m].joint == joint) priors[m].unknown = std::exchange(shape_at, shape_at + (is_oriented(m) ? 6 : 3));
    }
    for (int child = joint + 1; child < joint_count(); ++child) {
      if (parent(child) == joint) visit(child);
    }
  }
};

}  // namespace lissom::inline v0::detail::sizing
LISSOM_END_HEADER
