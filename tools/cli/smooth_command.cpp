// lissom smooth IN OUT [--live] [--lag MS] [--detail W] [--layers DIR]
#include <lissom/io/format.hpp>
#include <lissom/io/output_file.hpp>
#include <lissom/io/resample.hpp>

#include "smoothing.hpp"

namespace lissom::cli {
namespace {

// The folder that `--layers` names. Its files take the output's format.
class LayerFolder {
 public:
  LayerFolder(const std::string& folder, const Job& job)
      : folder_(folder), extension_(job.output.substr(job.output.rfind('.'))) {
    if (!job.alone) throw WrongCall("--layers needs a single input");
    for (const char* name : {"base", "controllable", "residual", "latents"})
      expect_own_file(path(name), {job.input, job.output});
    std::error_code error;
    create_directories(io::to_path(folder), error);
    if (error) throw Failure(folder + ": " + error.message());
  }

  std::string path(const char* name) const { return folder_ + "/" + name + extension_; }

 private:
  std::string folder_;
  std::string extension_;
};

// A displacement is shown on a body that stands still, in the middle frame of the base.
void smooth_into_layers(Motion& motion, const SmoothOptions<double>& options, const LayerFolder& folder,
                        const std::string& file) {
  Layers<double> layers = must(decompose(motion.skeleton, motion.clip, options), file);
  Clip<double> result = must(compose(motion.skeleton, layers, options.detail), file);
  const auto save = [&](const char* name, Clip<double> clip) {
    motion.clip = std::move(clip);
    save_motion(folder.path(name), motion);
  };
  save("base", layers.base);
  // The latents crowd at both ends, which a BVH cannot hold. That is no news to warn of.
  if (io::format_of(io::to_path(folder.path("latents"))) == io::Format::bvh && !io::is_even(layers.latents.times()))
    layers.latents = must(io::resampled_evenly(motion.skeleton, layers.latents), file);
  save("latents", std::move(layers.latents));
  for (int frame = 0; frame < layers.base.size(); ++frame)
    copy_pose<double>(layers.base[layers.base.size() / 2], layers.base[frame]);
  save("controllable", must(compose(motion.skeleton, layers)));
  save("residual", must(compose(motion.skeleton, layers, {.weight = 0}, 1)));
  motion.clip = std::move(result);
  report_smoothing(layers.report);
}

void smooth_table(const Job& job, const SmoothArguments& arguments, const SmoothOptions<double>& options,
                  std::optional<double> rate) {
  if (!is_table(job.output))
    throw WrongCall("a table of positions is smoothed into a .csv file; `lissom retarget` makes a motion of it");
  Points<double> points = load_points(job.input, rate);
  const Probe before(points.view());
  progress("smoothing");
  if (arguments.live) {
    report_smoothing(must(smooth_live(points.view(), arguments.online(), points.confidences), job.input));
  } else {
    report_smoothing(must(smooth(points.view(), options, {.confidences = points.confidences}), job.input));
  }
  points.confidences.clear();  // They were those of the samples, and a 0 would hide a gap that is now filled.
  save_points(job.output, points);
  report_change(before, Probe(points.view()));
  say_written(job.output, points);
}

}  // namespace

void smooth_command(Command& command) {
  struct Form {
    std::string layers;
    bool dynamic = false;
    bool plain = false;
  };
  const SmoothArguments& arguments = smooth_arguments(command);
  auto& form = command.state<Form>();
  Argument& layers =
      command.option("--layers", form.layers, "Write the base, its latents and the other two layers here, as motions");
  layers.value_name = "DIR", layers.excludes = {"--live"};
  command.option("--dynamic", form.dynamic, "Put the latents closer together where the motion is sharp").excludes = {
      "--live"};
  command.option("--plain", form.plain, "The method as published, with one fixed smoothness").excludes = {"--live"};
  const io::ReadOptions& reading = read_options(command);
  const std::optional<double>& rate = rate_option(command);

  const auto work = [&](const Job& job) {
    SmoothOptions<double> options =
        arguments.offline(form.plain ? SmoothOptions<double>::plain() : SmoothOptions<double>());
    if (form.dynamic) options.spacing = Spacing::dynamic;
    if (is_table(job.input) || is_markers(job.input)) {
      if (!form.layers.empty()) throw WrongCall("--layers needs a motion, not a table of positions");
      return smooth_table(job, arguments, options, rate);
    }
    Motion motion = load_motion(job.input, reading);
    const Probe before(motion);
    progress("smoothing");
    if (arguments.live) {
      report_smoothing(must(smooth_live(motion.skeleton, motion.clip, arguments.online()), job.input));
    } else if (form.layers.empty()) {
      report_smoothing(must(smooth(motion.skeleton, motion.clip, options), job.input));
    } else {
      smooth_into_layers(motion, options, LayerFolder(form.layers, job), job.input);
    }
    save_motion(job.output, motion);
    report_change(before, Probe(motion));
    say_written(job.output, motion);
  };
  command.for_each_file(work, true);
}

}  // namespace lissom::cli
