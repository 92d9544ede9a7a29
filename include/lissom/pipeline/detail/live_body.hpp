/// \file
/// From a sensor's points on the stage to the person's pose, live: steady the ankles, solve, smooth, set the feet.
#pragma once

#include <lissom/contact/detail/foot_setter.hpp>
#include <lissom/contact/detail/steady_ankle.hpp>
#include <lissom/decomposition/live_smoother.hpp>
#include <lissom/pipeline/detail/person.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

template <typename T>
class LiveBody {
 public:
  LiveBody(const Person<T>& person, bool plants_feet, Memory memory)
      : pose(person.bones),
        plants(plants_feet),
        solver_(*PoseSolver<T>::create(person.skeleton, person.targets,
                                       person_solving<T>(person_rules(person.skeleton, person.roles, memory)), memory)),
        smoother_(*LiveSmoother<T>::create(person.fixed(memory), smoothing, memory)) {}

  /// Takes up the person's present sizes.
  void resize(const Person<T>& person) { solver_.resize(person.skeleton, person.bones, person.targets); }

  void update(const Person<T>& person, SensorFrame<T>& frame, double dt) {
    const StridedVectors<T> points = points_of(frame);
    if (plants) steady(points, person.ankle_height(), dt);
    const PoseView<T> solved = pose;
    solver_.update({points, frame.confidences}, solved, static_cast<T>(dt));
    smoother_.update({solved.rotations, {solved.translations.data, 1}}, static_cast<T>(dt));
    if (plants) setter_.update(person.skeleton, solved, person.legs, goals_, person.ankle_height(), dt);
  }

  void reset() { solver_.reset(), smoother_.reset(), ankles_ = {}, goals_ = {}, setter_ = {}, contacts = {}; }

  Pose<T> pose;
  std::array<FootContact, 2> contacts = {};
  bool plants;

 private:
  // The sensor's noise is correlated in time, so without a ceiling it would pass for motion.
  static constexpr LiveSmootherOptions<T> smoothing{.lag = T(0.01), .max_cutoff = T(4), .expect_spikes = true};

  void steady(StridedVectors<T> points, double ankle_height, double dt) {
    constexpr double landing_time = 0.05;  // Seconds in which a foot that lands gets its hold on the root.
    const std::array seen{ankle_of<T>(points, Side::left, ankle_height),
                          ankle_of<T>(points, Side::right, ankle_height)};
    for (std::size_t leg = 0; leg < 2; ++leg) {
      SteadyAnkle& ankle = ankles_[leg];
      if (!is_finite(seen[leg])) ankle = {};
      const Triple<double> place = is_finite(seen[leg]) ? ankle.update(seen[leg], seen[1 - leg].y, dt) : seen[leg];
      move_foot(points, both_sides[leg], place, ankle_height);
      contacts[leg] = {ankle.planted(), ankle.planted()};
      FootGoal goal = FootGoal::at(place, ankle.planted());
      goal.ease_from(goals_[leg], dt);
      if (dt > 0) goal.down = minimum(goal.down, goals_[leg].down + dt / landing_time);
      goals_[leg] = goal;
    }
  }

  PoseSolver<T> solver_;
  LiveSmoother<T> smoother_;
  std::array<SteadyAnkle, 2> ankles_ = {};
  std::array<FootGoal, 2> goals_ = {};
  FootSetter setter_;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
