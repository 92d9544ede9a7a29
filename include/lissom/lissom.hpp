/// \file
/// All of lissom that needs only Eigen.
#pragma once

#include <lissom/calibration/calibrator.hpp>
#include <lissom/calibration/database.hpp>
#include <lissom/calibration/labels.hpp>
#include <lissom/calibration/trial_recorder.hpp>
#include <lissom/contact/clean_feet.hpp>
#include <lissom/contact/foot_lock_crowd.hpp>
#include <lissom/contact/humanoid_legs.hpp>
#include <lissom/core/humanoid_motion.hpp>
#include <lissom/core/kinematics.hpp>
#include <lissom/core/lane.hpp>
#include <lissom/core/rotation_vector.hpp>
#include <lissom/core/up_axis.hpp>
#include <lissom/decomposition/fit.hpp>
#include <lissom/decomposition/layers.hpp>
#include <lissom/decomposition/live_smoother.hpp>
#include <lissom/decomposition/smooth.hpp>
#include <lissom/pipeline/fit_points.hpp>
#include <lissom/pipeline/retarget.hpp>
#include <lissom/pipeline/solve_take.hpp>
#include <lissom/retarget/retargeter.hpp>
#include <lissom/retarget/solve_poses.hpp>
#include <lissom/solve/banded.hpp>
#include <lissom/solve/loss.hpp>
#include <lissom/solve/tree_solver.hpp>
