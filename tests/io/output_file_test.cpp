#include "scratch.hpp"

namespace io_test {

TEST_CASE("a file is replaced only at the commit, and no draft is left") {
  const Scratch scratch;
  const io::Path path = scratch / "вальс 1.txt";
  value_of(io::write_file(path, "old"));
  const std::string large(300'000, 'n');
  for (const bool commits : {false, true}) {
    {
      auto file = value_of(io::OutputFile::create(path));
      file.write("<");
      file.write(large);
      CHECK(value_of(io::read_file(path)) == "old");
      if (commits) value_of(file.commit());
    }
    CHECK(value_of(io::read_file(path)) == (commits ? "<" + large : "old"));
    CHECK(std::distance(std::filesystem::directory_iterator(scratch.folder), {}) == 1);
  }
}

TEST_CASE("a replaced file keeps its permissions and the links to it") {
  namespace fs = std::filesystem;
  const Scratch scratch;
  value_of(io::write_file(scratch / "a", "old"));
  fs::permissions(scratch / "a", fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(scratch / "a", scratch / "link");
  value_of(io::write_file(scratch / "link", "new"));
  CHECK(value_of(io::read_file(scratch / "a")) == "new");
  CHECK(fs::status(scratch / "a").permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  fs::permissions(scratch / "a", fs::perms::owner_read);
  expect_failure(io::write_file(scratch / "a", ""), "is read-only");
}

TEST_CASE("a path that cannot be used says why") {
  const Scratch scratch;
  expect_failure(io::write_file(scratch / "missing/a", ""), "a: cannot be written");
  expect_failure(io::write_file(scratch.folder, ""), "is a folder");
  expect_failure(io::read_file(scratch / "a"), "a: cannot be read");
  expect_failure(io::read_file(scratch.folder), "is a folder");
}

}  // namespace io_test
