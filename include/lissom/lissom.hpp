/// \file
/// All of lissom that needs only Eigen.
#pragma once

#include <lissom/core/humanoid.hpp>
#include <lissom/core/kinematics.hpp>
#include <lissom/core/lane.hpp>
#include <lissom/core/rotation_vector.hpp>
#include <lissom/core/up_axis.hpp>
#include <lissom/solve/banded.hpp>
#include <lissom/solve/loss.hpp>
#include <lissom/solve/tree_solver.hpp>
