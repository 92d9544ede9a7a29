/// \file
/// Smoothing, and the figures that tell what it did. Include it before any header that calls the method, so that the
/// one copy in smoothing.cpp serves.
#pragma once

#include <lissom/decomposition/layers.hpp>
#include <lissom/decomposition/live_smoother.hpp>
#include <lissom/decomposition/smooth.hpp>

#include "files.hpp"

namespace lissom::inline v0 {

extern template Result<SmoothReport> detail::smooth_tracks(const BasicClipView<double>&, const detail::Body&,
                                                           const SmoothOptions<double>&, const Certainty<double>&,
                                                           Memory);
extern template Result<SmoothReport> detail::play(detail::Body, const BasicClipView<double>&,
                                                  const LiveSmootherOptions<double>&, std::span<const double>, Memory);
extern template Result<Layers<double>> decompose(const Skeleton<double>&, const ConstClipView<double>&,
                                                 const SmoothOptions<double>&, const Certainty<double>&, Memory);
extern template Result<PointLayers<double>> decompose(const PointsView<const double>&, const SmoothOptions<double>&,
                                                      const Certainty<double>&, Memory);
extern template decltype(compose<double>) compose<double>;

}  // namespace lissom::inline v0

namespace lissom::jobs {

/// A few short runs of a motion's world positions, which are enough to tell how a job changed it.
class Probe {
 public:
  /// Of a skeleton's joints.
  Probe(const Skeleton<double>& skeleton, const ConstClipView<double>& clip);
  /// Of a motion's joints.
  explicit Probe(const Motion& motion) : Probe(motion.skeleton, motion.clip) {}
  /// Of points.
  explicit Probe(const PointsView<const double>& points);

  /// Whether the motion was too short to probe.
  bool empty() const { return places_.empty(); }
  /// The mean acceleration, in units a second squared.
  double jitter() const;
  /// The mean distance to a probe of the same frames.
  double distance_to(const Probe& other) const;

 private:
  std::vector<Vec3<double>> places_;         // at the middle frame of each run
  std::vector<Vec3<double>> accelerations_;  // likewise
};

}  // namespace lissom::jobs
