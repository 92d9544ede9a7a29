/// \file
/// From measured points to a skeleton's pose, frame by frame. Gauss-Newton on the tree solver minimises
///
///     sum of weight loss(|point - measured|^2) + noise^2 (rules + |turn since last frame|^2 / (agility^2 dt))
///
/// The noise is read from distances that no pose can change. So exact points are met exactly, with the rules deciding
/// only what points leave open, such as twist; noisy points are weighed against the rules.
#pragma once

#include <lissom/retarget/detail/linkage_builder.hpp>
#include <lissom/retarget/detail/measurements.hpp>
#include <lissom/retarget/detail/pose_start.hpp>
#include <lissom/retarget/detail/pose_step.hpp>
#include <lissom/retarget/human_rules.hpp>
#include <lissom/solve/loss.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// Tuning for PoseSolver. Lengths are in leg lengths, judged by how far the targets lie along the bones from the hips.
template <typename T>
struct PoseSolverOptions {
  /// Limits and habits, read by `create` alone; of two for one joint, the later counts. Unset, a humanoid gets
  /// human_rules.
  std::optional<std::span<const JointRule<T>>> rules = {};
  T noise = 0;                   ///< The least standard deviation to assume for a coordinate of a point of weight 1.
  Loss loss = Loss::cauchy;      ///< What a point counts for when it is far from the others' pose.
  T outlier_distance = T(0.05);  ///< The loss's scale. It grows to three times the noise.
  T agility = T(1.5);            ///< Radians that a joint wanders in a second. Less pulls harder to the last frame.
  T tolerance = T(3e-5);         ///< A frame is done when every point is this near, or has settled.
  int max_iterations = 20;       ///< In a frame that follows another. A first frame may take twice as many.

  /// Least squares on the points, with no limits and next to no pull to the last frame.
  static PoseSolverOptions plain() {
    return {.rules = std::span<const JointRule<T>>(), .loss = Loss::squared, .agility = 100};
  }
};

/// Fails, naming the option, on one out of range. The rules need a skeleton, so PoseSolver::create looks at those.
template <typename T>
Result<void> validate(const PoseSolverOptions<T>& options) {
  const auto& [rules, noise, loss, outlier_distance, agility, tolerance, max_iterations] = options;
  if (!is_finite(noise + tolerance) || noise < 0 || tolerance < 0) return fail("noise and tolerance must be 0 or more");
  if (!is_finite(outlier_distance + agility) || outlier_distance <= 0 || agility <= 0 || max_iterations <= 0)
    return fail("outlier_distance, agility and max_iterations must be above 0");
  return {};
}

/// Turns measured points into poses, live. A copy is a snapshot to roll back to.
template <std::floating_point T>
class PoseSolver {
 public:
  /// `targets` say where the points sit, in each Observation's order. The error names the target, rule or option.
  static Result<PoseSolver> create(const Skeleton<T>& skeleton, std::span<const Target<T>> targets,
                                   const PoseSolverOptions<T>& options = {}, Memory memory = {}) {
    if (auto valid = validate(options); !valid) return valid.error();
    Vector<JointRule<T>> usual(memory);
    if (!options.rules) {
      if (const auto humanoid = Humanoid::find(skeleton, {}, memory)) usual = human_rules(skeleton, *humanoid, memory);
    }
    auto linkage = detail::LinkageBuilder<T>(skeleton, memory).build(targets, options.rules.value_or(usual));
    if (!linkage) return linkage.error();
    Vector<TreeJoint> tree(memory);
    for (const auto& body : linkage->bodies) tree.push_back(body.tree);
    return PoseSolver(*std::move(linkage), *TreeSolver<T>::create(tree, memory), options);
  }

  /// Writes the whole pose for one frame, `dt` seconds after the last. Joints that move no target are at rest.
  /// A frame in which nothing was seen repeats the last pose. It allocates nothing.
  void update(const Observation<T>& observed, const PoseView<T>& pose, T dt) {
    elapsed_ += is_finite(dt) ? maximum(dt, T(0)) : 0;
    iterations_ = 0;
    if (detail::observe(linkage_, observed)) {
      // A frame with few struts can look exact by chance, so the estimate falls by half at most.
      const T measured = maximum(detail::strut_noise(linkage_, options_.outlier_distance), noise_ / 2);
      noise_ = maximum(measured, maximum(options_.noise, least_noise));
      solve_frame(maximum(std::exchange(elapsed_, T(0)), shortest_interval));
      linkage_.remember();
      tracking_ = true;
    }
    linkage_.write(pose);
  }

  /// Forgets the past: the next frame starts from the closed form.
  void reset() {
    linkage_.read(linkage_.rest_pose);
    tracking_ = false;
    noise_ = elapsed_ = 0;
  }

  /// Takes `pose` as the last frame's: the next starts from it, and is pulled to it.
  void reset(const ConstPoseView<T>& pose) {
    linkage_.read(pose);
    tracking_ = true;
    elapsed_ = rate_ = unmended_ = 0;
  }

  /// Takes other bones and offsets, as when a calibration is refined, and keeps the present turns. `skeleton` and the
  /// targets' joints are those of `create`, and `rest` is its rest pose with other translations. It allocates nothing.
  void resize(const Skeleton<T>& skeleton, const ConstPoseView<T>& rest, std::span<const Target<T>> targets) {
    linkage_.resize(skeleton, rest, targets);
  }

  /// Whether the last frame showed a target's position or orientation.
  bool saw(int target) const { return linkage_.points[target].weight + linkage_.points[target].orientation_weight > 0; }
  /// How far a target lies from its measured place in the last frame, in the skeleton's unit. NaN if it was not seen.
  T error(int target) const {
    const auto& point = linkage_.points[target];
    return point.weight > 0 ? point.error.norm() * linkage_.leg : missing<T>;
  }
  /// The noise assumed in the last frame, in the skeleton's unit.
  T noise() const { return noise_ * linkage_.leg; }
  /// The Gauss-Newton steps that the last frame took.
  int iterations() const { return iterations_; }

 private:
  using Misfit = detail::Misfit<T>;

  // Any less, and the rules would drown in the rounding of the points' terms.
  static constexpr T least_noise = sizeof(T) > sizeof(float) ? T(5e-5) : T(2e-4);
  static constexpr T clean_noise = T(1e-3);
  static constexpr int smooth_iterations = 2;  // A frame that takes more had a jolt, which will not go on.
  static constexpr T shortest_interval = T(1e-3);
  // Points that lie farther than this from the last pose on average, travel aside, are a cut and not a movement.
  static constexpr T cut_distance = T(0.05), cut_speed = 5;
  // A point that stays this far from its goal, in legs and in standard deviations, may be in a false minimum.
  static constexpr T lost_distance = 2 * least_noise, lost_noises = 8;
  static constexpr T unchecked_distance = T(0.002);  // The same where no strut tells the noise.
  static constexpr T patience = T(0.2);  // Seconds. Points that no pose fits are not worth a fresh start in each frame.
  static constexpr T misfit_damping = 3, misfit_variance = T(0.05);
  static constexpr T stalled = T(0.01);      // A step's square over the misfit's.
  static constexpr T settled_turn = T(0.1);  // Radians in a step.

  PoseSolver(detail::Linkage<T> linkage, TreeSolver<T> solver, const PoseSolverOptions<T>& options)
      : linkage_(std::move(linkage)), solver_(std::move(solver)), options_(options) {}

  void solve_frame(T interval) {
    // Clean points are mostly met in one step from where the bodies were heading. Noise would only be doubled.
    linkage_.coast(noise_ < clean_noise ? minimum(interval * std::exchange(rate_, 1 / interval), T(1)) : 0);
    if (!tracking_ || detail::follow_travel(linkage_) > cut_distance + cut_speed * interval + 2 * noise_) {
      start_afresh();
      return;
    }
    const Misfit tracked = refine(options_.max_iterations, 1 / (squared(options_.agility) * interval));
    if (iterations_ > smooth_iterations) rate_ = 0;
    const T known = maximum(lost_distance, lost_noises * (noise_ - least_noise));
    const T lost = linkage_.struts.empty() ? maximum(known, unchecked_distance) : known;
    unmended_ *= patience / (patience + interval);
    if (tracked.worst < maximum(squared(lost), 2 * unmended_) || !detail::has_lost_limb(linkage_, lost)) return;
    // A limit may be what holds the limb back. Then a fresh start does no better, and would only break continuity.
    linkage_.swap_spare();
    if (start_afresh().worst < tracked.worst / 4) return;
    unmended_ = tracked.worst;
    linkage_.swap_spare();
    linkage_.place_points();
  }

  Misfit start_afresh() {
    rate_ = unmended_ = 0;
    detail::PoseStart<T>(linkage_).run();
    linkage_.place_points();
    return refine(2 * options_.max_iterations, 0);
  }

  Misfit refine(int max_iterations, T inertia) {
    const T close = squared(options_.tolerance);
    const T loss_scale = maximum(options_.outlier_distance, 3 * noise_);
    Misfit misfit(linkage_, loss_scale);
    for (int left = max_iterations; left > 0; --left) {
      ++iterations_;
      // Misfit counts as damping and as noise. That calms straight limbs, and fades as the points are met.
      const T variance = squared(noise_) + misfit_variance * misfit.mean;
      const T damping = misfit_damping * misfit.mean;
      const T turned = detail::step(linkage_, solver_,
                                    {variance, inertia, damping, options_.loss, loss_scale, noise_ < clean_noise});
      const T moved = linkage_.place_points();
      misfit = Misfit(linkage_, loss_scale);
      // Misfit that the noise explains will stay. Any other may yet go, slowly.
      const T settled = clamped(3 * squared(noise_), misfit.mean * stalled, misfit.mean);
      if (turned < squared(settled_turn) && (misfit.worst < close || moved < maximum(close * stalled, settled))) break;
    }
    return misfit;
  }

  detail::Linkage<T> linkage_;
  TreeSolver<T> solver_;
  PoseSolverOptions<T> options_;
  T noise_ = 0;
  T elapsed_ = 0;
  T rate_ = 0;      // one over the last interval; zero when the last turn was no movement
  T unmended_ = 0;  // the worst squared error that a fresh start lately failed to mend
  int iterations_ = 0;
  bool tracking_ = false;
};

}  // namespace lissom::inline v0
LISSOM_END_HEADER
