#include "capturing.hpp"

#include "retargeting.hpp"
#include "smoothing.hpp"
// After those, whose instantiations capture shares.
#include <lissom/pipeline/capture.hpp>
#include <lissom/pipeline/capture_recorder.hpp>

namespace lissom::jobs {
namespace capturing {

class RecordedTake final : public LiveTake {
 public:
  explicit RecordedTake(CaptureRecorder<double> recorder) : recorder_(std::move(recorder)) {}

  bool update(const SensorFrame<double>& frame, double time) override { return recorder_.update(frame, time); }
  const Skeleton<double>& skeleton() const override { return recorder_.skeleton(); }
  ConstPoseView<double> pose() const override { return recorder_.pose(); }
  Transform<double> placement() const override { return recorder_.placement(); }
  Result<Captured<double>> finish() override { return recorder_.finish(); }

 private:
  CaptureRecorder<double> recorder_;
};

}  // namespace capturing

void aim_at_character(CaptureOptions<double>& options, const MotionView& character) {
  options.character = &character.skeleton;
  options.character_roles = character.roles;
  if (character.is_bvh) options.character_clip = character.clip;
}

Result<Captured<double>> capture_take(const SensorLayout& layout, std::span<const SensorFrame<double>> frames,
                                      std::span<const double> times, const CaptureOptions<double>& options, bool live) {
  progress("capturing");
  return live ? capture_live(layout, frames, times, options) : capture(layout, frames, times, options);
}

Result<std::unique_ptr<LiveTake>> LiveTake::create(const SensorLayout& layout, const CaptureOptions<double>& options) {
  auto recorder = CaptureRecorder<double>::create(layout, options);
  if (!recorder) return recorder.error();
  return {std::make_unique<capturing::RecordedTake>(*std::move(recorder))};
}

}  // namespace lissom::jobs
