// lissom capture RECORDING OUT [--live] [--sensor NAME] [--character C] [--show]
#include "capture_arguments.hpp"
#include "capture_input.hpp"
#include "show.hpp"

namespace lissom::cli {
namespace capturing {

void report_sensor(const FoundLayout& found) {
  const SensorLayout& sensor = found.sensor;
  const auto axis = [&](int index) {
    return fmt::format("{}{}", sensor.axes[index] < 0 ? "-" : "", "xyz"[abs(sensor.axes[index]) - 1]);
  };
  say("sensor: {}; unit {:.4g} m; axes {},{},{}",
      found.is_known() ? sensor.name : "none known, but a humanoid's joints", sensor.unit, axis(0), axis(1), axis(2));
  if (sensor.hip_centred)
    say("no foot lock: these positions are centred on the hips, so a planted foot cannot be told from a sliding one");
}

void report_figures(const CaptureReport<double>& report, bool has_floor) {
  say("used {} of {} frames; the person is {:.2f} m tall", report.frames_used,
      report.frames_used + report.frames_dropped, report.height);
  if (has_floor) {
    const double height = report.placement.translation.y();
    say("the sensor is tilted by {:.1f} degrees, {:.2f} m {} the floor", report.tilt * 180 / std::numbers::pi,
        abs(height), height < 0 ? "below" : "above");
  }
  say("error: {:.1f} cm from the sensor's joints on average", 100 * report.error);
  if (report.feet_locked && report.sliding_before > 0)
    say("sliding: {:.2f} -> {:.2f} cm a second", 100 * report.sliding_before, 100 * report.sliding_after);
}

// One recording's way to its result.
class Session {
 public:
  // All that can fail does so here, before a take that cannot be had again.
  Session(const Arguments& given, const Job& job, const Motion* character)
      : given_(given),
        job_(job),
        character_(character),
        reading_(reading_options(given)),
        options_(capture_options(given, character)) {
    if (is_same_file(job.input, job.output)) throw WrongCall(job.output + ": OUT would overwrite the recording");
    expect_saveable(job.output);
    if (character != nullptr) must(LiveTake::create(sensors::azure_kinect, options_), given.character);
    if (job.input == "-") catch_stop_signals();
    if (given.show) display_.emplace(given.port, character);
  }

  void run_file() {
    recording_ = load_recording(job_.input, reading_);
    report_sensor(recording_.found);
    const Motion result = save(whole_take(), job_.input);
    if (!display_) return;
    catch_stop_signals();
    display_->replay(recording_, result, placement_, given_.loop);
  }

  void run_stream() {
    const std::string name = job_.input == "-" ? "standard input" : job_.input;
    LiveInput input(job_.input);
    catch_stop_signals();
    std::istream stream(&input);
    const Result<void> read =
        follow_recording(stream, name,
                         {[&](const FoundLayout& found) { start(found); },
                          [&](const SensorFrame<double>& frame, double time) { add(frame, time); },
                          [](const std::string& text) { warn(text); }},
                         reading_);
    if (frames_ == 0) must(read);
    auto captured = given_.live ? live_->finish() : whole_take();
    if (!captured) must(read);
    save(std::move(captured), name);
    must(read);
  }

 private:
  void start(const FoundLayout& found) {
    recording_.found = found;
    report_sensor(found);
    if (given_.live || display_) live_ = must(LiveTake::create(recording_.found.layout(), options_));
  }

  void add(const SensorFrame<double>& frame, double time) {
    ++frames_;
    if (!given_.live) recording_.frames.push_back(frame), recording_.times.push_back(time);
    if (!live_) return;
    const bool is_new = live_->update(frame, time);
    has_pose_ = has_pose_ || is_new;
    // A frame that shows nobody takes the raw joints away, and leaves the body where it was.
    const bool is_nobody = !is_finite(TrackedBody::of(0, frame).place);
    if (display_ && has_pose_ && (is_new || is_nobody))
      display_->show({time, frame, live_->placement(), live_->skeleton(), live_->pose()}, recording_.found.layout());
  }

  Result<Captured<double>> whole_take() const {
    return capture_take(recording_.found.layout(), recording_.frames, recording_.times, options_, given_.live);
  }

  Motion save(Result<Captured<double>> result, const std::string& name) {
    Captured<double> captured = must(std::move(result), name);
    Motion motion{std::move(captured.skeleton), std::move(captured.clip)};
    if (character_ != nullptr)
      motion.roles = character_->roles, motion.bvh = character_->bvh, motion.gltf = character_->gltf;
    motion.name = job_.input == "-" ? "capture" : io::to_text(io::to_path(job_.input).stem());
    save_motion(job_.output, motion);
    report_figures(captured.report, !recording_.found.sensor.hip_centred);
    say_written(job_.output, motion);
    placement_ = captured.report.placement;
    return motion;
  }

  const Arguments& given_;
  const Job& job_;
  const Motion* character_;
  io::RecordingOptions reading_;
  CaptureOptions<double> options_;
  std::optional<Display> display_;
  io::Recording<double> recording_;
  std::unique_ptr<LiveTake> live_;
  Transform<double> placement_;
  std::size_t frames_ = 0;
  bool has_pose_ = false;
};

}  // namespace capturing

void capture_command(Command& command) {
  const capturing::Arguments& arguments = capturing::declare_arguments(command);
  command.run = [&] {
    Batch& batch = *arguments.batch;
    batch.share(arguments.character);
    if (!arguments.character.empty()) batch.keep_columns();
    const bool has_stream = std::any_of(batch.paths().begin(), batch.paths().end() - 1, is_live_input);
    if (batch.is_many() && (has_stream || arguments.show))
      throw WrongCall("a pipe and --show take one recording, and a file for OUT");
    if (has_stream && arguments.loop) throw WrongCall("--loop needs a file, not a pipe");
    std::optional<Motion> character;
    if (!arguments.character.empty()) character = load_character(arguments.character, arguments.loading);
    batch.run(character ? io::extension_of(io::to_path(arguments.character)) : ".bvh", [&](const Job& job) {
      if (!character || !character->gltf) expect_own_file(job.output, {arguments.character});
      capturing::Session session(arguments, job, character ? &*character : nullptr);
      has_stream ? session.run_stream() : session.run_file();
    });
  };
}

}  // namespace lissom::cli
