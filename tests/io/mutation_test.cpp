#include "any_input.hpp"
#include "bvh_text.hpp"

namespace io_test {

TEST_CASE("files with random damage are read or refused, and never crash") {
  const Scratch scratch;
  const std::string bvh = one_joint("xyzZXY", {{1, 2, 3, 4, 5, 6}, {1.5, 2, 3, 40, 90, -6}, {0, 0, 0, 0, 0, 0}});
  value_of(io::write_gltf(scratch / "a.gltf", value_of(from_bvh(bvh))));
  const std::array<std::pair<io::Format, std::string>, 4> seeds{{
      {io::Format::bvh, bvh},
      {io::Format::gltf, value_of(io::read_file(scratch / "a.gltf"))},
      {io::Format::gltf, value_of(io::to_glb(value_of(from_bvh(bvh)))).bytes},
      {io::Format::table, "Title\nt;\"a_x\";a_y;a_z;a_c\n0;1,5;2;3;1\n0,1;;;;\n0,2;4;5;6;2\n"},
  }};
  std::mt19937 random(4);
  for (const auto& [format, seed] : seeds) {
    std::map<Outcome, int> outcomes;
    for (int round = 0; round < 1000; ++round) {
      std::string bytes = seed;
      for (int edit = 0; edit <= round % 3; ++edit) {
        const std::size_t at = random() % bytes.size();
        const std::size_t digit = bytes.find_first_of("0123456789", at);
        const auto kind = random() % 6;
        if (kind == 0) bytes[at] = static_cast<char>(random());
        if (kind == 1) bytes.erase(at + 1, random() % 20);
        if (kind == 2) bytes.insert(at, seed, random() % seed.size(), random() % 30);
        if (kind > 2 && digit != std::string::npos) bytes[digit] = "0123456789-"[random() % 11];
      }
      const Outcome outcome = try_input(format, bytes, scratch.folder);
      REQUIRE_MESSAGE(outcome != Outcome::broke, bytes);
      ++outcomes[outcome];
    }
    CHECK(outcomes[Outcome::refused] > 50);
    CHECK(outcomes[Outcome::survived] > 50);
  }
}

}  // namespace io_test
