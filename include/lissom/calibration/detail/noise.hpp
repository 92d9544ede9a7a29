/// \file
/// Noise levels from the residuals, as variance components: each kind's squared errors over its redundancy, the number
/// of its residuals that the unknowns cannot absorb. Dividing by the plain count would drive the levels to zero.
#pragma once

#include <lissom/calibration/detail/normal_equations.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail::sizing {

/// The covariance of a joint's motion for known shared unknowns: turn, turn against shift, and shift.
template <typename T>
struct MotionCovariance {
  Axes<T> turn = {}, mixed = {}, shift = {};

  /// At the end of `lever`.
  MotionCovariance carried(const Triple<T>& lever) const {
    const auto swung = [&](const Axes<T>& m) { return Axes<T>{m.x.cross(lever), m.y.cross(lever), m.z.cross(lever)}; };
    const Axes<T> moved = mixed + swung(turn).transposed();
    return {turn, moved, shift + swung(moved) + swung(mixed).transposed()};
  }

  /// The sum of a carried point's three variances.
  T spread_at(const Triple<T>& lever) const {
    const Triple<T> skew(mixed.y.z - mixed.z.y, mixed.z.x - mixed.x.z, mixed.x.y - mixed.y.x);
    return shift.trace() + lever.dot(lever * turn.trace() - turn * lever + skew * 2);
  }

  /// Adds the turn that a pivot stands for, and returns that turn's own covariance.
  Axes<T> add_turn(const Pivot<T>& pivot) {
    const Axes<T> by_turn = backward(pivot, Axes<T>{pivot.x.turn, pivot.y.turn, pivot.z.turn}.transposed());
    const Axes<T> by_shift = backward(pivot, Axes<T>{pivot.x.shift, pivot.y.shift, pivot.z.shift}.transposed());
    const Axes<T> with_turn = by_turn * turn + by_shift * mixed.transposed();
    const Axes<T> with_shift = by_turn * mixed + by_shift * shift;
    const Axes<T> own = inverse(pivot) + with_turn * by_turn.transposed() + with_shift * by_shift.transposed();
    turn = turn + own - with_turn - with_turn.transposed();
    mixed = mixed - with_shift;
    return own;
  }

  LISSOM_INLINE static Axes<T> backward(const Pivot<T>& pivot, const Axes<T>& m) {
    const auto column = [&](const Triple<T>& v) { return pivot.factors.backward(v.x, v.y, v.z); };
    return {column(m.x), column(m.y), column(m.z)};
  }
  LISSOM_INLINE static Axes<T> inverse(const Pivot<T>& pivot) {
    const auto [x, y, z] = pivot.factors.inverse;
    return backward(pivot, backward(pivot, {{x, 0, 0}, {0, y, 0}, {0, 0, z}}).transposed());
  }
};

template <typename T>
class NoiseEstimator {
 public:
  NoiseEstimator(const Problem<T>& p, Memory memory) : motions_(p.ranges.size(), memory) {}

  /// Counts the redundancies, straight after a factorisation. The poses' part is exact. What the shared unknowns
  /// absorb is read off their pivots, and split between the kinds in proportion.
  void count(const Problem<T>& p, const NormalEquations<T>& equations) {
    spare_ = {};
    for (int f = 0; f < p.count; ++f) count_frame(p, equations.poses(), f);
    T absorbed = 0;
    for (int m = 0; m < p.sensor_count(); ++m) {
      const SensorPrior<T>& prior = p.priors[m];
      for (int i = 0; i < (p.is_oriented(m) ? 6 : 3); ++i)
        absorbed += 1 - (i < 3 ? prior.weight : prior.mount_precision) / equations.pivot(prior.unknown + i);
    }
    kept_ = saturated(1 - absorbed / (spare_.total() + T(negligible)));
  }

  /// Moves the levels to their estimates, and returns the largest change as the size of its logarithm.
  T update(Problem<T>& p, const Cost<T>& cost) const {
    constexpr T belief = 10;  // The stated level counts as this many residuals, and stands where there are few.
    T change = 0;
    const auto move = [&](T& level, T errors, T spare, T least) {
      const T estimate =
          maximum((belief + errors / p.frame_share() * level) / (belief + kept_ * maximum(spare, T(0))), least);
      change = maximum(change, abs(std::log(estimate / level)));
      level = estimate;
    };
    // Skin slides with the pose, so a fit of free movement hides most of that error in joint centres that are wrong.
    const bool moves_freely = spare_.other > spare_.pose;
    move(p.noise.position, cost.position, spare_.position, moves_freely ? 1 : 0);
    move(p.noise.orientation, cost.orientation, spare_.orientation, 0);
    move(p.noise.pose, cost.pose, spare_.pose, 0);
    return change;
  }

 private:
  void count_frame(const Problem<T>& p, const PoseElimination<T>& e, int f) {
    const FrameFit<T>& frame = p.frames[f];
    for (const int j : p.order) {
      MotionCovariance<T>& motion = motions_[j];
      if (j == 0) {
        motion = {.shift = MotionCovariance<T>::inverse(e.node(f, e.shift_node()).pivot)};
      } else {
        motion = motions_[p.parent(j)].carried(frame.joints[j].position - frame.joints[p.parent(j)].position);
      }
      const auto& [pivot, root, from_turn] = e.node(f, j);
      const Axes<T> own = motion.add_turn(pivot) * from_turn;
      const Triple<T> variances(own.x.dot(from_turn.x), own.y.dot(from_turn.y), own.z.dot(from_turn.z));
      const T residuals = j == 0 ? 2 : 3;  // The heading is free.
      (frame.pose == none ? spare_.other : spare_.pose) +=
          residuals - frame.joints[j].weight * frame.joints[j].precision.dot(variances);
      for (const auto& [sensor, column] : e.columns.worn(j)) {
        const SensorFit<T>& fit = frame.sensors[sensor];
        if (fit.weight > 0) spare_.position += 3 - fit.weight * motion.spread_at(fit.lever);
        if (fit.turn_weight > 0) spare_.orientation += 3 - fit.turn_weight * motion.turn.trace();
      }
    }
  }

  Vector<MotionCovariance<T>> motions_;
  Cost<T> spare_;
  T kept_ = 1;
};

/// The scale and the floor are usually as expected, and now and then far from it: a child, a stage. Each keeps a tight
/// prior until the observations put it two SDs away, and is then let go. Returns the change as NoiseEstimator does.
template <typename T>
T release_scale_and_floor(Problem<T>& p, const Eigen::Matrix<T, 2, 2>& covariance) {
  using Pair = Eigen::Matrix<T, 2, 1>;
  constexpr T doubt = 2;
  constexpr int rounds = 3;  // Either may explain what the other would, so they are settled in turn.
  const Pair tight(squared(minimum(p.options.scale_sd, T(0.01))) + squared(Shape<T>::held), squared(T(0.008)));
  const Pair before(p.shape_weights[0], p.shape_weights[1]);
  const Eigen::Matrix<T, 2, 2> precision = covariance.inverse();
  const Pair pull = precision * Pair(-p.shape_error(0), -p.shape_error(1));
  const Pair known = (precision.diagonal() - before).cwiseMax(T(0));  // By the observations alone.
  Pair after = before;
  for (int step = 1; step <= 2 * rounds; ++step) {
    const int i = step % 2, other = 1 - i;
    const T share = precision(0, 1) / (known[other] + after[other]);
    const T sure = known[i] - share * precision(0, 1);
    const T rounding = before[i] * 1000 * Eigen::NumTraits<T>::epsilon();
    const T excess = sure > rounding ? squared((pull[i] - share * pull[other]) / sure) - squared(doubt) / sure : T(0);
    const T loose = maximum(excess, T(0));
    after[i] = 1 / (tight[i] + (i == Shape<T>::scale ? minimum(loose, squared(p.options.scale_sd)) : loose));
  }
  p.scale_variance = 1 / after[0], p.floor_variance = 1 / after[1];
  const Pair ratio = (covariance.diagonal().cwiseProduct(after - before).array() + 1).cwiseMax(T(1e-6));
  return maximum(abs(std::log(ratio[0])), abs(std::log(ratio[1])));
}

}  // namespace lissom::inline v0::detail::sizing
LISSOM_END_HEADER
