#include "options.hpp"

#include "module.hpp"

// A keyword has its member's name.
#define LISSOM_FIELD(member) field(#member, o.member)

namespace lissom::python {
namespace {

void list_loss(Keywords& field, Loss& loss) { field("loss", loss, {"squared", "huber", "cauchy", "geman_mcclure"}); }

template <typename Options>
py::dict defaults_of() {
  py::dict values;
  Options options;
  Keywords keywords(values, true);
  list_fields(keywords, options);
  return values;
}

}  // namespace

int Keywords::choice(const char* name, int present, std::initializer_list<std::string_view> words) {
  std::string word(words.begin()[present]);
  (*this)(name, word);
  const auto* found = std::find(words.begin(), words.end(), word);
  if (found == words.end()) refuse(name, "one of " + std::string(py::repr(texts_of(words))));
  return static_cast<int>(found - words.begin());
}

void Keywords::refuse(const char* name, const std::string& wanted) const {
  const std::string kind = wanted.ends_with("None") ? "a number or None" : wanted;
  throw py::type_error("option '" + std::string(name) + "' takes " + kind + ", not " +
                       std::string(py::repr(values_[name])));
}

void list_fields(Keywords& field, FootLockOptions<double>& o) {
  field.plain(o);
  LISSOM_FIELD(move_root_horizontally);
  LISSOM_FIELD(contact_speed);
  LISSOM_FIELD(contact_height);
  LISSOM_FIELD(contact_softness);
  LISSOM_FIELD(track_toes);
  LISSOM_FIELD(settle_on_ground);
  LISSOM_FIELD(find_treadmills);
  LISSOM_FIELD(find_steps);
  LISSOM_FIELD(release_time);
  LISSOM_FIELD(max_offset);
  LISSOM_FIELD(root_share);
  LISSOM_FIELD(reach_time);
  LISSOM_FIELD(soft_reach);
  LISSOM_FIELD(knee_time);
  LISSOM_FIELD(max_turn_speed);
}

void list_fields(Keywords& field, SmoothOptions<double>& o) {
  field.plain(o);
  field("detail", o.detail.weight);
  LISSOM_FIELD(loop);
  LISSOM_FIELD(base_cutoff);
  LISSOM_FIELD(base_rate);
  LISSOM_FIELD(latent_rate);
  LISSOM_FIELD(cutoff);
  LISSOM_FIELD(robust);
  LISSOM_FIELD(varying);
  LISSOM_FIELD(world_pass);
  LISSOM_FIELD(colour);
  LISSOM_FIELD(expect_spikes);
  field("spacing", o.spacing, {"uniform", "dynamic"});
  field("interpolation", o.interpolation, {"linear", "cubic"});
}

void list_fields(Keywords& field, LiveSmootherOptions<double>& o) {
  LISSOM_FIELD(lag);
  LISSOM_FIELD(detail);
  LISSOM_FIELD(base_cutoff);
  LISSOM_FIELD(max_cutoff);
  LISSOM_FIELD(expect_spikes);
}

void list_fields(Keywords& field, RetargeterOptions<double>& o) {
  field.plain(o);
  LISSOM_FIELD(fingers);
  LISSOM_FIELD(twist_joints);
}

void list_fields(Keywords& field, RetargetOptions<double>& o) {
  field.plain(o);
  LISSOM_FIELD(floor);
  LISSOM_FIELD(keep_contacts);
  list_fields(field, o.transfer);
}

void list_fields(Keywords& field, PoseSolverOptions<double>& o) {
  field.plain(o);
  LISSOM_FIELD(noise);
  LISSOM_FIELD(outlier_distance);
  LISSOM_FIELD(agility);
  LISSOM_FIELD(tolerance);
  LISSOM_FIELD(max_iterations);
  list_loss(field, o.loss);
}

void list_fields(Keywords& field, RigOptions& o) {
  field.plain(o);
  LISSOM_FIELD(joint_weight);
  LISSOM_FIELD(guide_weight);
  LISSOM_FIELD(temporal_weight);
  LISSOM_FIELD(tweaks);
  LISSOM_FIELD(by_groups);
  LISSOM_FIELD(groups);
  LISSOM_FIELD(polish);
  LISSOM_FIELD(recover);
  LISSOM_FIELD(tolerance);
}

void list_fields(Keywords& field, CalibrationOptions<double>& o) {
  field.plain(o);
  LISSOM_FIELD(floor);
  LISSOM_FIELD(pose_error);
  LISSOM_FIELD(orientation_noise);
  LISSOM_FIELD(estimate_noise);
  LISSOM_FIELD(scale_sd);
  LISSOM_FIELD(asymmetry);
  LISSOM_FIELD(outlier);
  LISSOM_FIELD(repair_swaps);
  LISSOM_FIELD(weighted);
  LISSOM_FIELD(max_frames);
  LISSOM_FIELD(max_iterations);
  LISSOM_FIELD(independent_frames);
  LISSOM_FIELD(least_height);
  LISSOM_FIELD(greatest_height);
  list_loss(field, o.loss);
}

void bind_options(py::module_& module) {
  const py::dict defaults;
  defaults["FootLockOptions"] = defaults_of<FootLockOptions<double>>();
  defaults["SmoothOptions"] = defaults_of<SmoothOptions<double>>();
  defaults["LiveSmootherOptions"] = defaults_of<LiveSmootherOptions<double>>();
  defaults["RetargeterOptions"] = defaults_of<RetargeterOptions<double>>();
  defaults["RetargetOptions"] = defaults_of<RetargetOptions<double>>();
  defaults["PoseSolverOptions"] = defaults_of<PoseSolverOptions<double>>();
  defaults["RigOptions"] = defaults_of<RigOptions>();
  defaults["CalibrationOptions"] = defaults_of<CalibrationOptions<double>>();
  module.attr("defaults") = defaults;
}

}  // namespace lissom::python
