/// \file
/// Capture: reading a sensor's recording, and the chain from its frames to a motion.
#pragma once

#include <lissom/io/recording.hpp>
#include <lissom/pipeline/capture_options.hpp>

#include "files.hpp"

namespace lissom::jobs {

/// Reads a whole recording, and passes on its warnings.
io::Recording<double> load_recording(const std::string& path, const io::RecordingOptions& options = {});

/// The same from a sensor's joints in memory, whose times are seconds. `confidences` lie by frame, or are empty.
io::Recording<double> recording_of(const PointsView<const double>& points, const Vector<String>& names,
                                   std::span<const double> confidences, const io::RecordingOptions& options,
                                   const std::string& file);

/// io::stream_recording.
Result<void> follow_recording(std::istream& stream, const std::string& name, const io::RecordingSink<double>& sink,
                              const io::RecordingOptions& options = {});

/// Points the options at a character, which must outlive them.
void aim_at_character(CaptureOptions<double>& options, const MotionView& character);

/// capture, or capture_live.
Result<Captured<double>> capture_take(const SensorLayout& layout, std::span<const SensorFrame<double>> frames,
                                      std::span<const double> times, const CaptureOptions<double>& options, bool live);

/// A CaptureRecorder, whose functions these are, without its headers.
class LiveTake {
 public:
  /// Fails as CaptureRecorder::create does.
  static Result<std::unique_ptr<LiveTake>> create(const SensorLayout& layout, const CaptureOptions<double>& options);

  virtual ~LiveTake() = default;
  virtual bool update(const SensorFrame<double>& frame, double time) = 0;
  virtual const Skeleton<double>& skeleton() const = 0;
  virtual ConstPoseView<double> pose() const = 0;
  virtual Transform<double> placement() const = 0;
  virtual Result<Captured<double>> finish() = 0;
};

}  // namespace lissom::jobs
