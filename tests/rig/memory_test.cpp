// Rigs inside an engine: its own memory, and rollback.
#include <lissom/rig/key_reduction.hpp>
#include <support/allocations.hpp>
#include <support/arena.hpp>

#include "rig_support.hpp"

namespace rig_test {

DOCTEST_TEST_CASE(
    "a native rig, its solver, their copies, and curves that are solved, reduced and played use only the caller's "
    "memory") {
  const RigDescription description = ready_description({.poles = true});
  const Points<double> targets = walk_targets(must(NativeRig::create(description)), 0.3);
  const RigOptions options{.pins = {{"arm.L.ik", 0, 3}}, .groups = {{"torso"}}};
  support::Arena arena;
  double error = unbounded;
  DOCTEST_CHECK(support::allocations_in([&] {
                  const auto rig = NativeRig::create(description, arena.memory());
                  auto solver = rig ? RigSolver<NativeRig>::create(*rig, options, arena.memory()) : rig.error();
                  if (!solver) return;
                  RigSolver<NativeRig> copy = *solver;
                  const auto solved = solve_rig(copy, {targets.view()}, arena.memory());
                  const auto reduced =
                      solved ? reduce_keys(copy.rig(), solved->curves, mm, arena.memory()) : solved.error();
                  if (reduced && play_rig(copy.rig(), reduced->curves, arena.memory())) error = solved->error.mean;
                }) == 0);
  DOCTEST_CHECK(error < 2 * mm);
  DOCTEST_CHECK(arena.used() > 0);
  DOCTEST_CHECK(arena.in_use() == 0);
}

DOCTEST_TEST_CASE("a restored state replays the same bits, without allocation") {
  NativeRig rig = ready_rig();
  const Points<double> targets = walk_targets(rig, 0.6);
  const auto replays = [&]<typename R>(R any) {
    auto solver = must(RigSolver<R>::create(std::move(any), {.tweaks = false}));
    const auto play = [&](int first, int end) {
      for (int frame = first; frame < end; ++frame) solver.update(targets.view()[frame], 1.0 / 30);
    };
    auto saved = solver.state();
    play(0, 6);
    DOCTEST_CHECK(support::allocations_in([&] { saved = solver.state(); }) == 0);
    play(6, 12);
    const std::vector<double> expected(solver.values().begin(), solver.values().end());
    play(15, 18);
    DOCTEST_CHECK(support::allocations_in([&] { solver.restore(saved); }) == 0);
    play(6, 12);
    DOCTEST_CHECK(std::equal(expected.begin(), expected.end(), solver.values().begin()));
  };
  replays(rig);
  replays(boxed(rig));
}

}  // namespace rig_test
