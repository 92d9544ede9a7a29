// Reading a 50 MB BVH beside assimp, and writing it beside Eigen's Euler angles and the C library's printing.
#include <assimp/config.h>
#include <assimp/scene.h>
#include <benchmark/benchmark.h>

#include <assimp/Importer.hpp>
#include <cstdio>
#include <lissom/core/rotation_vector.hpp>
#include <lissom/io/bvh_read.hpp>
#include <lissom/io/bvh_write.hpp>
#include <lissom/io/points_write.hpp>
#include <synthetic/walk.hpp>

namespace {

using namespace lissom;

// A walk in which every channel has all its digits, on disk and as read back.
struct LargeFile {
  static constexpr double seconds = 1190;  // 50 MB.

  io::Path path =
      std::filesystem::temp_directory_path() / ("lissom-" + std::to_string(std::random_device()()) + ".bvh");
  io::Path output = io::Path(path).concat(".out");
  io::Motion<double> motion = make(path);

  static io::Motion<double> make(const io::Path& path) {
    const auto skeleton = synthetic::person<double>();
    io::Motion<double> walk{skeleton, synthetic::walk(skeleton, {.seconds = seconds})};
    for (int frame = 0; frame < walk.clip.size(); ++frame) {
      const auto rotations = walk.clip[frame].rotations;
      for (int joint = 0; joint < skeleton.size(); ++joint) {
        if (skeleton.name(joint).ends_with("_End")) continue;
        rotations.set(joint, rotations[joint] * exp_map<double>(0.4 * Vec3<double>::Random()));
      }
    }
    (void)io::write_bvh(path, walk);
    return *io::read_bvh<double>(path);
  }

  ~LargeFile() {
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
    std::filesystem::remove(output, ignored);
  }
};

void on_large_file(benchmark::State& state, bool (*work)(const LargeFile&)) {
  static const LargeFile file;
  for ([[maybe_unused]] auto iteration : state) {
    if (!work(file)) state.SkipWithError("the file could not be read or written");
  }
  state.counters["megabytes"] = static_cast<double>(std::filesystem::file_size(file.path)) / 1e6;
}

bool read_lissom(const LargeFile& file) { return static_cast<bool>(io::read_bvh<double>(file.path)); }

bool read_assimp(const LargeFile& file) {
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* scene = importer.ReadFile(file.path.string(), 0);
  return scene != nullptr && scene->HasAnimations();
}

bool write_lissom(const LargeFile& file) { return static_cast<bool>(io::write_bvh(file.output, file.motion)); }

bool write_printf(const LargeFile& file) {
  std::FILE* out = std::fopen(file.output.string().c_str(), "wb");
  if (out == nullptr) return false;
  for (int frame = 0; frame < file.motion.clip.size(); ++frame) {
    const auto pose = file.motion.clip[frame];
    for (const double value : pose.translations[0]) std::fprintf(out, "%.6f ", value);
    for (int joint = 0; joint < pose.rotations.size; ++joint) {
      if (file.motion.bvh->joints[joint].is_end_site) continue;
      const Vec3<double> angles =
          pose.rotations[joint].toRotationMatrix().eulerAngles(2, 0, 1) * 180 / std::numbers::pi;
      std::fprintf(out, "%.6f %.6f %.6f ", angles[0], angles[1], angles[2]);
    }
    std::fputc('\n', out);
  }
  return std::fclose(out) == 0;
}

bool csv_lissom(const LargeFile& file) {
  return static_cast<bool>(io::write_world_positions(file.output, file.motion.skeleton, file.motion.clip));
}

bool csv_printf(const LargeFile& file) {
  std::FILE* out = std::fopen(file.output.string().c_str(), "wb");
  if (out == nullptr) return false;
  for (const double value : world_positions(file.motion.skeleton, file.motion.clip).positions)
    std::fprintf(out, "%.6f,", value);
  return std::fclose(out) == 0;
}

BENCHMARK_CAPTURE(on_large_file, , read_lissom)->Name("bvh.read/lissom");
BENCHMARK_CAPTURE(on_large_file, , read_assimp)->Name("bvh.read/peer");
BENCHMARK_CAPTURE(on_large_file, , write_lissom)->Name("bvh.write/lissom");
BENCHMARK_CAPTURE(on_large_file, , write_printf)->Name("bvh.write/peer");
BENCHMARK_CAPTURE(on_large_file, , csv_lissom)->Name("csv.write/lissom");
BENCHMARK_CAPTURE(on_large_file, , csv_printf)->Name("csv.write/peer");

}  // namespace
