#include <lissom/io/points_read.hpp>
#include <lissom/io/points_write.hpp>

#include "scratch.hpp"

namespace io_test {
namespace {

Result<io::Table> table_of(const std::string& text) { return io::Table::parse(text, "a.csv"); }

Result<Points<double>> points_of(const std::string& text, const io::PointsOptions& options = {}) {
  return io::to_points<double>(value_of(table_of(text)), options);
}

}  // namespace

TEST_CASE("a table as people save it reads like a clean one") {
  for (const char* text : {
           "name,left_toe\nhip,1234.5\nknee,-0.25\n",
           "\xEF\xBB\xBFName;Left Toe\r\nhip;1234,5\r\nknee;-0,25\r\n",
           "NAME\tLEFT-TOE\rhip\t1.234,5\rknee\t\u22120,25",
           "name|left_toe\n\nhip|1234.5\n|\nknee|-.25\n\n",
           "name   left_toe\n  hip  1234.5 \n  knee\t-2.5e-1\n",
           "\"name\", \"left_toe\"\n\"hip\",\"1,234.5\"\n\"knee\",\"-0.25\"\n",
           "Sizes,,\n,,\nname,left_toe,\nhip,1234.5,\nknee,-0.25,\n",
           "Take 3; Monday, in the lab, again\nRate,120\nname,left_toe\nhip,+1234.5\n# a note\nknee,-0.25\n",
           "sep=;\nname;left_toe\nhip;1234.5\nknee;-0.25\n",
           "Take 3, Monday\nname,left_toe\nhip,1234.5\nknee,-0.25\n",
           "# name,left_toe\nhip,1234.5\nknee,-0.25\n",
           ",left_toe,name\n0,1234.5,hip\n1,-0.25,knee\n",
       }) {
    CAPTURE(std::string(text));
    const io::Table table = value_of(table_of(text));
    REQUIRE(table.rows() == 2);
    CHECK(table.text(1, value_of(table.require("name"))) == "knee");
    CHECK(value_of(table.number(0, value_of(table.require("left_toe")))) == 1234.5);
    CHECK(value_of(table.number(1, table.find("left_toe"))) == -0.25);
  }
}

TEST_CASE("a mark before three digits is read as the rest of the table shows, or refused") {
  const auto first = [](const char* text) { return value_of(table_of(text)).number(0, 0); };
  CHECK(value_of(first("a\tb\n1,234\t0,5\n")) == 1.234);
  CHECK(value_of(first("a\tb\n1,234\t0.5\n")) == 1234);
  CHECK(value_of(first("a\tb\n1.234\t0,5\n")) == 1234);
  CHECK(value_of(first("a;b\n1,234;5\n")) == 1.234);
  CHECK(value_of(first("a,b\n1.234,5\n")) == 1.234);
  expect_failure(first("a\tb\n1,234\t5\n"), "a.csv:2: column 'a': '1,234' is ambiguous");
}

TEST_CASE("a bad table is refused with its line and cause") {
  expect_failure(table_of(" \n"), "a.csv: is empty");
  expect_failure(table_of("1,2\n3,4\n"), "needs a header");
  expect_failure(table_of("a,b\n1,2\n\n1,5,2,5\n"), "a.csv:4: the row has 4 cells");
  expect_failure(table_of("a,b\n1,2\n\"3,4\n"), "a.csv:3: a quote is never closed");
  const io::Table table = value_of(table_of("a,b,c,c\n1,x\n"));
  expect_failure(table.number(0, 1), "a.csv:2: column 'b': 'x' is not a number");
  expect_failure(table.number(0, 2), "column 'c' is empty");
  expect_failure(table.require("d"), "a.csv:1: there is no column named 'd'");
  expect_failure(table.require("c"), "two columns");
  CHECK(!is_finite(value_of(table.number_or_missing(0, 2))));
}

TEST_CASE("text stays text in a CSV, and reads back as itself") {
  const Scratch scratch;
  const std::vector<std::string> names{"# a",  "=1+1",    "-x",   "@a",  "'=b",     "'c",
                                       " +d ", "e,\"f\"", "g\nh", "i;j", "\x93\xAA"};
  auto csv = value_of(io::CsvWriter::create(scratch / "a.csv"));
  for (int row = 0; row < 2; ++row) {
    for (const std::string& name : names) csv.text(name);
    csv.end_row();
  }
  value_of(csv.commit());
  CHECK(value_of(io::read_file(scratch / "a.csv")).find(",'=1+1,'-x,'@a,") != std::string::npos);
  const io::Table table = value_of(io::Table::read(scratch / "a.csv"));
  REQUIRE(table.columns().size() == names.size());
  for (int column = 0; column < std::ssize(names); ++column) {
    CHECK(table.columns()[column] == names[column]);
    CHECK(table.text(0, column) == names[column]);
  }
}

TEST_CASE("numbers print as the C library rounds them") {
  std::mt19937 random(2);
  for (int i = 0; i < 3000; ++i) {
    const double value = std::uniform_real_distribution<double>(-1, 1)(random) * std::pow(10, i % 28 - 8);
    const int decimals = 1 + i % 12;
    std::array<char, 64> expected{};
    std::snprintf(expected.data(), expected.size(), "%.*f", decimals, value);
    CHECK(std::stod(io::FixedPoint(decimals)(value)) == std::stod(expected.data()));
  }
  CHECK(io::FixedPoint()(-1e-9) == "0");
  CHECK(io::FixedPoint()(-9.9999999) == "-10");
  CHECK(io::FixedPoint()(0.05) == "0.05");
}

TEST_CASE("points are found under the spellings that programs use") {
  for (const char* header :
       {"Hip_x,Hip_y,Hip_z,label", "Hip.X,Hip.Y,Hip.Z,index", "Hip X (mm),Hip Y (mm),Hip Z (mm),body",
        "HipX,HipY,HipZ,max", "x_Hip,y_Hip,z_Hip,id", "Hip[x],Hip[y],Hip[z],id", "Hip:x,hip:y,HIP:z,id"}) {
    CAPTURE(std::string(header));
    const auto points = value_of(points_of(std::string(header) + "\n1,2,3,a\n4,5,6,b\n", {.rate = 50}));
    CHECK(points.names == Vector<String>{"Hip"});
    CHECK(points.positions == Vector<double>{1, 2, 3, 4, 5, 6});
    CHECK(points.times == Vector<double>{0, 0.02});
    CHECK(points.confidences.empty());
  }
  const auto numbered = value_of(points_of("x0,y0,z0,v0,x1,y1,z1,v1\n1,2,3,1,4,5,6,0.5\n"));
  CHECK(numbered.names == Vector<String>{"0", "1"});
  CHECK(numbered.confidences == Vector<double>{1, 0.5});
}

TEST_CASE("times come from seconds, smaller units or frame numbers") {
  for (const auto& [name, first, second] : {std::tuple{"t", "0", "0.1"},
                                            {"Time (ms)", "0", "100"},
                                            {"timestamp", "1700000000000", "1700000000100"},
                                            {"timestamp_us", "0", "100000"},
                                            {"Frame#", "7", "10"},
                                            {"t", "0", "100"},
                                            {"timestamp", "1700000000000000000", "1700000000100000000"}}) {
    const auto points =
        value_of(points_of(fail(name, ",a_x,a_y,a_z\n-,m,m,m\n", first, ",1,2,3\n", second, ",1,2,3\n").message));
    CHECK(points.times[0] == 0);
    CHECK(points.times[1] == doctest::Approx(0.1));
  }
}

TEST_CASE("a time without a unit that goes up by 1 counts frames") {
  CHECK(value_of(points_of("time,a_x,a_y,a_z\n5,1,2,3\n6,1,2,3\n", {.rate = 50})).times[1] == 0.02);
  CHECK(value_of(points_of("time_s,a_x,a_y,a_z\n5,1,2,3\n6,1,2,3\n", {.rate = 50})).times[1] == 6);
}

TEST_CASE("points that were not seen are NaN, and all survives a round trip") {
  const Scratch scratch;
  auto points = value_of(
      points_of("t,=a_x,=a_y,=a_z,=a_visibility,b_x,b_y,b_z\n0,1,2,3,2,,,\n0.5,4,5,6,1,7,NaN,9\n1,1,1,1,,2,2,2\n"));
  value_of(io::write_points(scratch / "a.csv", points));
  for (const auto& read : {points, value_of(io::read_points<double>(scratch / "a.csv"))}) {
    CHECK(read.names[0] == "=a");
    CHECK(read.confidences == Vector<double>{1, 0, 0.5, 0, 1, 1});
    CHECK(read.view()[1][0] == Vec3<double>(4, 5, 6));
    CHECK(!is_finite(read.view()[1][1].x()));
  }
}

TEST_CASE("without a clock, a row in which nothing was seen is still a frame") {
  const auto points = value_of(points_of("a_x,a_y,a_z\n1,2,3\n,,\n\n4,5,6\n,,\n", {.rate = 1}));
  CHECK(points.times.back() == 2);
}

TEST_CASE("a table that does not hold 3D points says why") {
  expect_failure(points_of("t,a_x,a_y\n0,1,2\n"), "'a' has no z column");
  expect_failure(points_of("frame,joint,x,y,z\n0,hip,1,2,3\n"), "a row for each frame");
  expect_failure(points_of("t,a_x,a_y,a_z\n1,1,2,3\n0,1,2,3\n"), "a.csv:3: column 't' runs backwards");
  expect_failure(points_of("t,a_x,a_y,a_z\n0,1,2,3\n1,1,2\n2,1,2,3\n"), "a.csv:3: the row has 3 cells");
  expect_failure(points_of("t,a_x,a_y,a_z\n"), "no rows");
  expect_failure(points_of("t,a_x,a_y,a_z\n0,1,2,3\n0,4,5,6\n1,1,2,3\n1,4,5,6\n"), "one body");
}

TEST_CASE("UTF-16 with half of a surrogate pair is refused, and nothing is thrown") {
  const std::string broken("\xFF\xFE\x00\xD8t\0\n\0", 8);
  CHECK(io::decoded(broken) == broken);
  const auto table = table_of(broken);
  CHECK_FALSE((table && io::to_points<double>(*table)));
}

}  // namespace io_test
