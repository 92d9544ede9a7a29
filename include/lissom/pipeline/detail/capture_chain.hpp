/// \file
/// The steps of live capture, which LiveCapture and CaptureRecorder both drive: denoise, calibrate, level, solve,
/// plant.
#pragma once

#include <lissom/calibration/trial_recorder.hpp>
#include <lissom/pipeline/detail/live_character.hpp>
#include <lissom/pipeline/detail/live_points.hpp>
#include <lissom/pipeline/detail/stage.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

template <typename T>
class CaptureChain {
 public:
  static Result<CaptureChain> create(const SensorLayout& layout, const CaptureOptions<T>& options = {},
                                     Memory memory = {}) {
    if (auto valid = validate(layout, options); !valid) return valid.error();
    Person<T> person(calibration_frames, memory);
    std::optional<LiveCharacter<T>> character;
    if (options.character) {
      auto made = LiveCharacter<T>::create(person, options, memory);
      if (!made) return made.error();
      character.emplace(*std::move(made));
    }
    return CaptureChain(std::move(person), std::move(character), layout, options, memory);
  }

  /// Takes a frame that passed `sift`, at a time that SensorClock gave. False if there is no new pose.
  bool advance(SensorFrame<T> frame, double time) {
    if (last_ && time <= *last_) return false;
    double dt = time - std::exchange(last_, time).value_or(time);
    if (dt > longest_sensor_gap) come_back(std::exchange(dt, 0));
    points_.update(frame, dt);
    calibrate(frame, dt);
    if (!started_) return false;
    refine(frame, dt);
    stage_.apply(points_of(frame), person_);
    body_.update(person_, frame, dt);
    show(dt);
    return true;
  }

  /// Starts with the frames so far, however few. False if they do not calibrate.
  bool start_early() {
    if (samples_.size() > 0) measure();
    return started_;
  }

  /// Goes back to before the first frame, with the person and the floor known. With `keep_bones` the sizes are final.
  void rewind(bool keep_bones) {
    points_.reset(), body_.reset(), last_.reset(), returning_ = 0, keeps_bones_ = keep_bones;
    if (character_) character_->reset();
  }

  void reset() {
    rewind(false), forget_person();
    stage_ = unknown_stage_, trouble_ = {}, started_ = false;
    for (int joint = 0; joint < skeleton().size(); ++joint)
      set_local_transform(skeleton(), shown_, joint, skeleton().rest(joint));
  }

  bool started() const { return started_; }
  bool has_character() const { return character_.has_value(); }
  const Skeleton<T>& skeleton() const { return character_ ? character_->skeleton : person_.skeleton; }
  ConstPoseView<T> pose() const { return shown_; }
  const Person<T>& person() const { return person_; }
  const Stage<T>& stage() const { return stage_; }
  const LiveBody<T>& body() const { return body_; }
  const Result<void>& trouble() const { return trouble_; }

 private:
  // Seconds for which a person has been watched.
  static constexpr double settle_time = 0.15;  // A tracker's first frames have the wrong size.
  static constexpr double start_time = 0.8;    // The first calibration. It is repeated whenever that has doubled,
  static constexpr double last_time = 70;      // up to this.
  static constexpr int calibration_frames = 12;
  // Seconds.
  static constexpr double away_time = 1;      // After so long a gap, it may be someone else.
  static constexpr double return_time = 0.5;  // After a gap, the pose rejoins the person.
  static constexpr double floor_memory = 60, level_time = 0.6, resize_time = 0.7;

  CaptureChain(Person<T> person, std::optional<LiveCharacter<T>> character, const SensorLayout& layout,
               const CaptureOptions<T>& options, Memory memory)
      : person_(std::move(person)),
        character_(std::move(character)),
        samples_(*TrialRecorder<T>::create(body_point_count, 4 * calibration_frames, memory)),
        points_(memory),
        stage_(layout, options, floor_memory),
        unknown_stage_(stage_),
        body_(person_, plants_feet(layout, options), memory),
        shown_(skeleton(), memory),
        left_(shown_) {}

  void come_back(double gap) {
    if (gap > away_time) forget_person();
    points_.reset(), body_.reset();
    if (character_) character_->release();
    if (started_) left_ = shown_, returning_ = 1;
  }

  void calibrate(SensorFrame<T>& frame, double dt) {
    if (next_calibration_ > last_time || keeps_bones_) return;
    if (watched_ < settle_time && watched_ + dt >= settle_time) samples_.reset();
    watched_ += dt;
    samples_.add(points_of(frame), frame.confidences);
    if (watched_ >= next_calibration_) measure();
  }

  void measure() {
    next_calibration_ = 2 * maximum(watched_, start_time);
    trouble_ = person_.measure(samples_.trial());
    if (!trouble_) {
      if (!started_) forget_person();
      return;
    }
    resizing_ = true;
    if (std::exchange(started_, true)) return;
    person_.approach(1);
    stage_.survey(samples_.trial().positions, start_time / samples_.size(), person_);
  }

  void refine(SensorFrame<T>& frame, double dt) {
    constexpr T settled = T(1e-4);  // Metres.
    const auto tick = Tick<double>::after(dt, 0);
    if (resizing_) {
      resizing_ = person_.approach(static_cast<T>(tick.blend(resize_time))) > settled;
      body_.resize(person_);
    }
    stage_.refine(points_of(frame), person_, dt, tick.blend(level_time));
  }

  void show(double dt) {
    if (character_) {
      character_->update(person_, body_, shown_, dt);
    } else {
      shown_ = body_.pose;
    }
    if (returning_ <= 0) return;
    returning_ -= dt / return_time;
    blend_poses<T>(shown_, left_, static_cast<T>(smoothstep(returning_)), shown_);
  }

  void forget_person() { samples_.reset(), watched_ = 0, next_calibration_ = start_time; }

  Person<T> person_;
  std::optional<LiveCharacter<T>> character_;
  TrialRecorder<T> samples_;
  LivePoints<T> points_;
  Stage<T> stage_, unknown_stage_;
  LiveBody<T> body_;
  Pose<T> shown_, left_;  // now, and as the person left
  Result<void> trouble_;
  std::optional<double> last_;  // the time of the last body
  double watched_ = 0, next_calibration_ = start_time;
  double returning_ = 0;  // the share of the return that is left
  bool started_ = false, resizing_ = false, keeps_bones_ = false;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
