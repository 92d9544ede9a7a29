// A libFuzzer target for every reader; docs/formats.md says how to build it. An input's first byte picks the format.
#include "any_input.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using lissom::io::Format;
  if (size == 0) return 0;
  const Format format = data[0] == 'H' ? Format::bvh : data[0] == '{' || data[0] == 'g' ? Format::gltf : Format::table;
  if (io_test::try_input(format, std::string(data, data + size), ".") == io_test::Outcome::broke) std::abort();
  return 0;
}
