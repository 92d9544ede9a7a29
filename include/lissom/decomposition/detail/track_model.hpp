/// \file
/// The model for one track, whose axes lie in lanes and each have their own weights and smoothness:
///
///     (A' W A + D' Q D) x = A' W y,   Q = stiffness of the axis * firmness of the moment
#pragma once

#include <lissom/decomposition/detail/sharpness.hpp>
#include <lissom/solve/banded.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

class TrackModel {
 public:
  TrackModel(const Basis& basis, Memory memory)
      : basis_(&basis),
        samples_(basis.size(), memory),
        prior_(basis.size(), memory),
        system_(basis.size(), memory),
        sums_(basis.size(), memory),
        latents_(basis.size(), memory),
        firmness_(basis.differences().size(), memory),
        evidence_(basis.differences().size(), memory),
        reversed_(memory) {
    reversed_.reserve(firmness_.size());
    for (const auto& [first, w] : basis.differences()) reversed_.push_back({w[3], w[2], w[1], w[0]});
  }

  /// Takes samples in units of their noise, and their weights.
  LISSOM_FLATTEN void observe(std::span<const Four> values, std::span<const Four> weights) {
    constexpr double ridge = 1e-14;  // Keeps a track of one or two samples from leaving the system singular.
    samples_.clear(ridge);
    std::fill(sums_.begin(), sums_.end(), Four(0));
    for (std::size_t frame = 0; frame < values.size(); ++frame) {
      const auto [first, stencil] = basis_->frames()[frame];
      const Four& weight = weights[frame];
      const Four weighted = weight * values[frame];
      samples_.add(first, stencil, weight);
      Four* sums = sums_.data() + first;
      for (std::size_t k = 0; k < 4; ++k) sums[k] += weighted * stencil[k];
    }
  }

  /// One smoothness for all axes and moments, as a cutoff in Hz.
  void set_cutoff(double cutoff) {
    stiffness_ = basis_->stiffness(cutoff);
    std::fill(firmness_.begin(), firmness_.end(), 1.0);
    build_prior();
  }

  /// Gives each axis the smoothness of greatest marginal likelihood: the best of a ladder, refined by a parabola.
  void choose_smoothness() {
    constexpr double top = 0.25;  // Cycles a latent. `adapt` goes higher if it must.
    const double highest = maximum(top / basis_->interval(), 2 * lowest);
    const auto cutoff = [&](double rung) { return lowest * std::pow(highest / lowest, rung / (rungs - 1)); };
    std::array<double, rungs> ladder{};
    for (std::size_t rung = 0; rung < rungs; ++rung)
      ladder[rung] = basis_->stiffness(cutoff(static_cast<double>(rung)));
    set_cutoff(lowest);
    const std::array<Four, rungs> costs = costs_of(ladder);
    for (int axis = 0; axis < Four::size; ++axis) {
      std::size_t best = 0;
      for (std::size_t rung = 1; rung < rungs; ++rung) best = costs[rung][axis] < costs[best][axis] ? rung : best;
      double shift = 0;
      if (best > 0 && best + 1 < rungs) {
        const double before = costs[best - 1][axis] - costs[best][axis];
        const double after = costs[best + 1][axis] - costs[best][axis];
        shift = (before - after) / (2 * (before + after));
      }
      stiffness_[axis] = basis_->stiffness(cutoff(static_cast<double>(best) + shift));
    }
  }

  LISSOM_FLATTEN void solve() {
    const auto row_of = [samples = &samples_.row(0), prior = prior_.data(), stiffness = stiffness_](std::size_t i) {
      return system_row(samples[i], prior[i], stiffness);
    };
    system_.factor_and_solve<Four>(row_of, sums_, latents_);
  }

  /// After `solve`: one fixed-point step of the marginal likelihood, for each axis's stiffness and, if it `varies`, for
  /// the firmness within `blur_time` seconds of each moment. Either is the number of differences that the samples
  /// determine, over their energy.
  LISSOM_FLATTEN void adapt(bool varies, double blur_time) {
    system_.invert();
    Four all_determined = negligible;
    Four all_energy = negligible;
    for (std::size_t i = 0; i < firmness_.size(); ++i) {
      const Basis::Row& row = basis_->differences()[i];
      const Four energy = stiffness_ * squared(sum_at(row));
      const Four determined =
          maximum(Four(1) - stiffness_ * firmness_[i] * system_.quadratic(row.first, row.weights), Four(0));
      all_determined += determined;
      all_energy += energy * firmness_[i];
      evidence_[i] = select(four(0, 1, 1, 1) < 0.5, Four(determined.sum()), Four(energy.sum()));
    }
    freedom_ = all_determined + static_cast<double>(latents_.size() - firmness_.size());
    constexpr double most_change = 4;  // An axis with no motion would run off to infinity.
    const Four change = clamped(all_determined / all_energy, Four(1 / most_change), Four(most_change));
    stiffness_ = minimum(stiffness_ * change, Four(basis_->stiffness(lowest)));
    if (!varies) return;

    constexpr double doubt_rate = 2;  // A prior of so many differences a second at firmness 1.
    const double doubt = doubt_rate * basis_->interval();
    blur<Four>(evidence_, blur_time / basis_->interval());
    for (std::size_t i = 0; i < firmness_.size(); ++i)
      firmness_[i] = (evidence_[i][0] + doubt) / (evidence_[i][1] + doubt);
    build_prior();
  }

  /// After `adapt`: how many latents the samples determine.
  const Four& freedom() const { return freedom_; }

  /// After `solve`: the posterior mean at every frame.
  LISSOM_FLATTEN void evaluate(std::span<Four> values) const {
    for (std::size_t frame = 0; frame < values.size(); ++frame) values[frame] = sum_at(basis_->frames()[frame]);
  }

  /// After `solve`: the posterior's variance at every frame.
  LISSOM_FLATTEN void variances(std::span<Four> values) {
    system_.invert();
    for (std::size_t frame = 0; frame < values.size(); ++frame) {
      const Basis::Row& row = basis_->frames()[frame];
      values[frame] = maximum(system_.quadratic(row.first, row.weights), Four(0));
    }
  }

 private:
  static constexpr double lowest = 0.4;  // Hz. What is slower than this is in the base.

  static constexpr std::size_t rungs = 5;

  LISSOM_OUTLINE LISSOM_FLATTEN void build_prior() {
    std::fill(prior_.begin(), prior_.end(), Four(0));
    for (std::size_t i = 0; i < firmness_.size(); ++i) {
      Four* rows = prior_.data() + basis_->differences()[i].first;
      const double* last = reversed_[i].data() + 3;
      const double firmness = firmness_[i];
      for (std::size_t k = 0; k < 4; ++k) rows[k] += Four::load(last - k) * (firmness * *(last - k));
    }
  }

  LISSOM_INLINE static std::array<Four, 4> system_row(const std::array<Four, 4>& samples, const Four& prior,
                                                      const Four& stiffness) {
    const auto entry = [&](int k) { return samples[k] + stiffness * prior[k]; };
    return {entry(0), entry(1), entry(2), entry(3)};
  }

  LISSOM_INLINE Four sum_at(const Basis::Row& row) const {
    const Four* x = latents_.data() + row.first;
    return x[0] * row.weights[0] + x[1] * row.weights[1] + x[2] * row.weights[2] + x[3] * row.weights[3];
  }

  // For each stiffness, minus twice the log of the marginal likelihood, but for a constant. The rungs take turns, so
  // that none waits on its own last row.
  LISSOM_OUTLINE LISSOM_FLATTEN std::array<Four, rungs> costs_of(const std::array<double, rungs>& ladder) const {
    constexpr std::size_t turn = 8;  // Rows.
    // Sixteen turns' pivots could overflow, but not their eighth roots. They share a logarithm.
    constexpr std::size_t batch = 16 * turn;
    std::array<BandedElimination<Four, 3>, rungs> eliminations;
    std::array<Four, rungs> costs{}, roots;
    roots.fill(1);
    for (std::size_t first = 0, count = sums_.size(); first < count; first += turn) {
      const std::size_t end = minimum(first + turn, count);
      for (std::size_t rung = 0; rung < rungs; ++rung) {
        BandedElimination<Four, 3> elimination = eliminations[rung];
        Four cost = costs[rung], product = 1;
        for (std::size_t i = first; i < end; ++i) {
          const auto row = elimination.factor(system_row(samples_.row(i), prior_[i], ladder[rung]));
          cost -= squared(elimination.forward(row, sums_[i])) * row[0];
          product *= row[0];
        }
        eliminations[rung] = elimination, costs[rung] = cost;
        roots[rung] *= sqrt(sqrt(sqrt(abs(product))));
      }
      for (std::size_t rung = 0; rung < rungs && (end % batch == 0 || end == count); ++rung) {
        const Four root = std::exchange(roots[rung], 1);
        costs[rung] -= four(std::log(root[0]), std::log(root[1]), std::log(root[2])) * 8;
      }
    }
    for (std::size_t rung = 0; rung < rungs; ++rung)
      costs[rung] -= static_cast<double>(firmness_.size()) * std::log(ladder[rung]);
    return costs;
  }

  const Basis* basis_;
  BandedCholesky<Four, 3> samples_;
  Vector<Four> prior_;  // D' Q D at stiffness 1, a row of the band in each
  BandedCholesky<Four, 3> system_;
  Vector<Four> sums_;
  Vector<Four> latents_;
  Four stiffness_ = 1;
  Four freedom_ = 1;
  Vector<double> firmness_;
  Vector<Four> evidence_;
  Vector<std::array<double, 7>>
      reversed_;  // each row of D backwards, then zeros, so that one load gives a row of its square
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
