#include <lissom/calibration/database.hpp>

#include "lab.hpp"

namespace lab {
namespace {

Population population_of(const std::vector<std::string_view>& names, const std::vector<std::vector<double>>& people) {
  Population population = *Population::create(names);
  for (const auto& person : people) REQUIRE(population.add(person));
  return population;
}

}  // namespace

TEST_CASE("merging populations equals adding their people, whatever the order of their sizes") {
  Population merged = population_of({"a", "b"}, {{1, 0.2}, {2, 0.4}});
  REQUIRE(merged.merge(population_of({"b", "a"}, {{0.3, 3}, {0.1, 2}})));
  for (const Population& p : {merged, population_of({"a", "b"}, {{1, 0.2}, {2, 0.4}, {3, 0.3}, {2, 0.1}})}) {
    CHECK(p.people() == 4);
    CHECK(p.mean(1) == doctest::Approx(0.25));
    CHECK(p.covariance(0, 0) == doctest::Approx(2.0 / 3));
    CHECK(p.covariance(0, 1) == doctest::Approx(0.1 / 3));
  }
  says(merged.merge(population_of({"a", "c"}, {})).error(), "no size 'b'");
  says(merged.add(std::array{410.0, 0.2}).error(), "at most 3 metres");
  CHECK(merged.people() == 4);
}

TEST_CASE("principal components rebuild the covariance, and are chosen by count or by share") {
  const Population people = adults();
  const SizePrior prior = *principal_components(people);
  for (int i = 0; i < 11 * 11; ++i) {
    double sum = 0;
    for (int n = 0; n < 11; ++n) sum += prior.variances[n] * prior.axes[n * 11 + i / 11] * prior.axes[n * 11 + i % 11];
    CHECK(abs(sum - people.covariance(i / 11, i % 11)) < 1e-15);
  }
  // NumPy's figures for the same people.
  CHECK(abs(prior.share(1) - 0.64) < 0.005);
  CHECK(abs(prior.share(2) - 0.81) < 0.005);
  CHECK(principal_components(people, {.variance_share = 0.9})->components == 4);
  CHECK(abs(sqrt(principal_components(people, {.components = 6})->variance(10)) - 0.0072) < 1e-4);
  says(principal_components(population_of({"a"}, {{1}})).error(), "at least 2 people");
}

TEST_CASE("a database takes calibrated people, and new reference poses that calibration then expects") {
  Lab waving = trackers();
  waving.body.poses[0].rotations.set(waving.body.skeleton.find("LeftForeArm"), exp_map<double>({0, 0, 1.5}));
  const Wearer person = waving.posed();
  CHECK(!trackers().solve(person).findings.empty());

  SkeletonDatabase database{adults()};
  database.set_poses(waving.body.skeleton, waving.body.poses);
  Lab updated = trackers();
  REQUIRE(database.apply_poses(updated.body));
  const Found found = updated.solve(person);
  CHECK(found.findings.empty());

  REQUIRE(database.add(updated.body, found));
  CHECK(database.population.people() == 4855);
  CHECK(4855 * database.population.mean(1) ==
        doctest::Approx(4854 * adults().mean(1) + found.sizes[1].value).epsilon(1e-12));
  database.poses.joints[3] = "Tail";
  says(database.apply_poses(updated.body).error(), "'Tail'");
}

TEST_CASE("a prior from three people, and from few sizes, still lets the sensors speak") {
  const SizePrior prior =
      *principal_components(population_of({"thigh", "shank"}, {{0.40, 0.41}, {0.42, 0.43}, {0.44, 0.45}}));
  auto calibrator = *Calibrator<double>::create(markers().body, markers().sensors, prior);
  const Wearer person = markers().posed();
  REQUIRE(calibrator.solve(person.trial()));
  for (const char* limb : {"thigh", "shank", "forearm"})
    CHECK(abs(calibrator.result().sizes[markers().size(limb)].value - person.sizes[markers().size(limb)]) < 0.008);
}

}  // namespace lab
