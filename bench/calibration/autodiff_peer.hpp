// The calibration's objective as one would write it for Ceres, with automatic differentiation.
//
// It is given every advantage: our start, our final weights and noise levels, so that it has no loss to reweigh and no
// covariance to find; a problem that is built once; and Jets no wider than each chain of joints needs. For that its
// shape is the sizes and their asymmetries, which are a linear map of ours.
#pragma once

#include <ceres/ceres.h>
#include <ceres/rotation.h>

#include <lissom/calibration/calibrator.hpp>

namespace peer {

using Problem = lissom::detail::sizing::Problem<double>;
using Shape = lissom::detail::sizing::Shape<double>;
using lissom::none;
using lissom::Vec3;

/// A point's distance from where it was seen, or a sole's from the floor.
/// The blocks are the root, the place (or the scale and floor), each joint's turn upward, then the sizes.
struct Chain {
  struct Term {
    int block;
    Vec3<double> direction;
    double half_side;
  };
  struct Link {
    int turn;  // A block, or none.
    Eigen::Matrix3d expected;
    std::vector<Term> terms;
  };
  std::vector<Link> links;
  Vec3<double> seen;
  double weight = 0;
  bool is_sole = false;

  template <typename S>
  bool operator()(const S* const* x, S* out) const {
    Vec3<S> at = is_sole ? Vec3<S>::Zero() : Vec3<S>(x[1]);
    for (const Link& link : links) {
      if (link.turn != none) {
        const Vec3<S> posed = link.expected.isIdentity() ? at : Vec3<S>(link.expected * at);
        ceres::AngleAxisRotatePoint(x[link.turn], posed.data(), at.data());
      }
      for (const auto& [block, direction, half_side] : link.terms)
        at += direction * (x[block][0] + half_side * x[block][1]);
    }
    at += Vec3<S>(x[0]);
    if (is_sole) *out = weight * (at.y() - x[1][Shape::floor]);
    for (int axis = 0; axis < 3 && !is_sole; ++axis) out[axis] = weight * (at[axis] - seen[axis]);
    return true;
  }
};

/// matrix * (the blocks, end to end) - wanted.
class Linear final : public ceres::CostFunction {
 public:
  Linear(Eigen::MatrixXd matrix, Eigen::VectorXd wanted, const std::vector<int>& sizes)
      : matrix_(std::move(matrix)), wanted_(std::move(wanted)) {
    set_num_residuals(static_cast<int>(matrix_.rows()));
    *mutable_parameter_block_sizes() = sizes;
  }
  bool Evaluate(const double* const* x, double* out, double** jacobians) const override {
    for (int row = 0; row < num_residuals(); ++row) {
      out[row] = -wanted_[row];
      for (int block = 0, column = 0; const int size : parameter_block_sizes()) {
        for (int i = 0; i < size; ++i, ++column) {
          out[row] += matrix_(row, column) * x[block][i];
          if (jacobians != nullptr) jacobians[block][row * size + i] = matrix_(row, column);
        }
        ++block;
      }
    }
    return true;
  }

 private:
  Eigen::MatrixXd matrix_;
  Eigen::VectorXd wanted_;
};

/// For the standard body with markers in reference poses.
class Calibration {
 public:
  Calibration(const Problem& start, const Problem& solved) : p_(solved), x_(start.x.begin(), start.x.end()) {
    const int count = p_.shape.height();
    // Ours from theirs: the scale and floor, then a value and an asymmetry for each size.
    to_ours_ = Eigen::MatrixXd::Zero(p_.shape.size(), 2 + 2 * count);
    to_ours_(0, 0) = to_ours_(1, 1) = 1;
    shape_ = {start.scale(), start.floor()};
    for (int k = 0; k < count; ++k) {
      for (int n = Shape::first_component; n < Shape::first_component + count; ++n) {
        to_ours_(n, 2 + 2 * k) = p_.shape.sizes[k][n];
        to_ours_(n, 0) -= p_.shape.sizes[k][n] * p_.shape.sizes[k][Shape::scale];
      }
      if (p_.shape.asymmetry[k] != none) to_ours_(p_.shape.asymmetry[k], 3 + 2 * k) = 1;
      shape_.insert(shape_.end(), {start.value(p_.shape.sizes, k), 0.0});
    }
    first_x_ = x_, first_shape_ = shape_;
    add_priors();
    for (int f = 0; f < p_.count; ++f) add_frame(f);
  }

  ceres::Solver::Summary solve() {
    std::copy(first_x_.begin(), first_x_.end(), x_.begin());
    std::copy(first_shape_.begin(), first_shape_.end(), shape_.begin());
    ceres::Solver::Options options;
    options.linear_solver_type = ceres::SPARSE_NORMAL_CHOLESKY;
    options.sparse_linear_algebra_library_type =
        ceres::EIGEN_SPARSE;                    // The quickest of its ten pairs of solver and library.
    options.initial_trust_region_radius = 1e9;  // Whole Gauss-Newton steps.
    options.function_tolerance = 2e-3;          // About where we stop.
    options.jacobi_scaling = false;
    options.logging_type = ceres::SILENT;
    ceres::Solver::Summary summary;
    ceres::Solve(options, &problem_, &summary);
    return summary;
  }

 private:
  // `by_ours` is over our shape, and `by_place` over a sensor's place if there is one.
  void add_shape_prior(const Eigen::MatrixXd& by_ours, const Eigen::VectorXd& wanted, double* place, double by_place) {
    const Eigen::MatrixXd by_theirs = by_ours.lazyProduct(to_ours_);
    std::vector<double*> blocks;
    std::vector<int> columns;
    for (int first = 0; first < by_theirs.cols(); first += 2) {
      if (by_theirs.middleCols(first, 2).norm() < 1e-6) continue;
      blocks.push_back(&shape_[first]), columns.insert(columns.end(), {first, first + 1});
    }
    std::vector<int> sizes(blocks.size(), 2);
    Eigen::MatrixXd matrix(by_ours.rows(), columns.size() + (place != nullptr ? 3 : 0));
    for (std::size_t i = 0; i < columns.size(); ++i) matrix.col(static_cast<int>(i)) = by_theirs.col(columns[i]);
    if (place != nullptr)
      matrix.rightCols(3) = Eigen::Matrix3d::Identity() * by_place, blocks.push_back(place), sizes.push_back(3);
    problem_.AddResidualBlock(new Linear(matrix, wanted, sizes), nullptr, blocks);
  }

  void add_priors() {
    const Eigen::VectorXd weights =
        Eigen::Map<const Eigen::VectorXd>(p_.shape_weights.data(), p_.shape.size()).cwiseSqrt();
    add_shape_prior(weights.asDiagonal(), Eigen::VectorXd::Unit(weights.size(), Shape::scale) * weights[Shape::scale],
                    nullptr, 0);
    for (int m = 0; m < p_.sensor_count(); ++m) {
      const double weight = std::sqrt(p_.priors[m].weight);
      Eigen::MatrixXd rows(3, p_.shape.size());
      for (int axis = 0; axis < 3; ++axis) rows.row(axis) = -weight * p_.shape.places.row(3 * m + axis).transpose();
      add_shape_prior(rows, Eigen::Vector3d::Zero(), &x_[p_.priors[m].unknown], weight);
    }
  }

  void add_frame(int f) {
    const auto& frame = p_.frames[f];
    for (const int j : p_.order) {
      const Eigen::Vector3d weights = (frame.joints[j].precision.vec() * frame.joints[j].weight).cwiseSqrt();
      problem_.AddResidualBlock(new Linear(weights.asDiagonal(), Eigen::Vector3d::Zero(), {3}), nullptr,
                                &x_[p_.turn_at(f, j)]);
    }
    for (int m = 0; m < p_.sensor_count(); ++m) {
      const auto& fit = frame.sensors[m];
      add_chain(f, p_.sensors[m].joint, &x_[p_.priors[m].unknown], {{}, fit.seen.position.vec(), std::sqrt(fit.weight)},
                false);
    }
    for (const auto& sole : frame.soles)
      add_chain(f, sole.joint, shape_.data(), {{}, Vec3<double>::Zero(), std::sqrt(sole.weight), true}, sole.is_heel);
  }

  void add_chain(int f, int joint, double* own, Chain chain, bool is_heel) {
    std::vector<double*> blocks{&x_[p_.root_at(f)], own};
    std::vector<int> sizes{3, chain.is_sole ? 2 : 3};
    const auto block = [&](double* values, int size) {
      const auto index = std::find(blocks.begin(), blocks.end(), values) - blocks.begin();
      if (index == std::ssize(blocks)) blocks.push_back(values), sizes.push_back(size);
      return static_cast<int>(index);
    };
    for (int j = joint; j != none; j = p_.parent(j)) {
      const int turn = chain.is_sole && j == joint ? none : block(&x_[p_.turn_at(f, j)], 3);
      Chain::Link& link = chain.links.emplace_back(Chain::Link{turn, p_.frames[f].joints[j].expected.matrix(), {}});
      const auto side = lissom::read_joint_name(p_.body.skeleton.name(j)).side;
      for (const auto& term : p_.body.terms) {
        if (term.joint != j || (is_heel && j == joint && term.direction.y() == 0)) continue;
        link.terms.push_back({block(&shape_[2 + 2 * term.size], 2), term.direction,
                              !side                        ? 0
                              : side == lissom::Side::left ? 0.5
                                                           : -0.5});
      }
    }
    const int width = std::accumulate(sizes.begin(), sizes.end(), 0);
    ceres::DynamicCostFunction* cost = width <= 16 ? jets<16>(chain) : width <= 24 ? jets<24>(chain) : jets<32>(chain);
    for (const int size : sizes) cost->AddParameterBlock(size);
    cost->SetNumResiduals(chain.is_sole ? 1 : 3);
    problem_.AddResidualBlock(cost, nullptr, blocks);
  }

  template <int Width>
  static ceres::DynamicCostFunction* jets(const Chain& chain) {
    return new ceres::DynamicAutoDiffCostFunction<Chain, Width>(new Chain(chain));
  }

  Problem p_;
  std::vector<double> x_, shape_, first_x_, first_shape_;
  Eigen::MatrixXd to_ours_;
  ceres::Problem problem_;
};

}  // namespace peer
