/// \file
/// Opening and reading files, with errors that name them.
#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <lissom/core/memory.hpp>
#include <lissom/io/numbers.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io {

/// Where a file is.
using Path = std::filesystem::path;

/// A path in UTF-8, for messages.
inline std::string to_text(const Path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

/// The path that UTF-8 text spells.
inline Path to_path(std::string_view text) { return std::u8string(text.begin(), text.end()); }

/// A path's extension in lower case, with its dot.
inline std::string extension_of(const Path& path) { return lower_case(to_text(path.extension())); }

/// The system's words for the last failure of a stream.
inline std::string system_cause() { return std::generic_category().message(errno == 0 ? EIO : errno); }

/// A file that is open for reading.
struct InputFile {
  std::ifstream stream;    ///< In binary mode.
  std::uint64_t size = 0;  ///< In bytes; 0 for a pipe.
};

namespace detail {

/// What a file is, if its first bytes show that it only stands for the one that was meant. Else empty.
inline std::string_view stand_in(std::istream& stream) {
  std::array<char, 32> first{};
  stream.read(first.data(), first.size());
  stream.clear(), stream.seekg(0);
  const std::string_view start(first.data(), first.size());
  if (start.starts_with("version https://git-lfs.")) return "is a Git LFS pointer; `git lfs pull` fetches the file";
  return start.starts_with("PK\x03\x04") ? "is a ZIP archive or a workbook; unpack it, or export it as CSV" : "";
}

}  // namespace detail

/// Opens a file, or says why it cannot be read.
inline Result<InputFile> open_file(const Path& path) {
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) return fail(to_text(path), ": is a folder, not a file");
  InputFile file{std::ifstream(path, std::ios::binary), std::filesystem::file_size(path, error)};
  if (!file.stream) return fail(to_text(path), ": cannot be read: ", system_cause());
  if (error) file.size = 0;
  const std::string_view other = file.size > 0 ? detail::stand_in(file.stream) : "";
  if (!other.empty()) return fail(to_text(path), ": ", other);
  return file;
}

/// Appends the rest of a stream to `bytes`. It stops once they are past `most`, and then returns false.
inline bool read_rest(std::istream& stream, std::string& bytes, std::uint64_t most = max_file_bytes) {
  std::array<char, 1 << 15> block{};
  while (bytes.size() <= most && (stream.read(block.data(), block.size()) || stream.gcount() > 0)) {
    bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
  }
  return bytes.size() <= most;
}

/// All of a file's bytes, unless they are more than `most`.
inline Result<std::string> read_file(const Path& path, std::uint64_t most = max_file_bytes) {
  auto file = open_file(path);
  if (!file) return file.error();
  std::string bytes;
  if (file->size <= most) bytes.reserve(file->size);
  lissom::detail::advise_huge_pages(bytes.data(), bytes.capacity());
  if (file->size > most || !read_rest(file->stream, bytes, most)) {
    return fail(to_text(path), ": is larger than the limit of ", most, " bytes");
  }
  if (file->stream.bad()) return fail(to_text(path), ": cannot be read: ", system_cause());
  return bytes;
}

/// What `parse` makes of a file's bytes, as a Result. A failure says "file: cause".
template <typename Parse>
auto parse_file(const Path& path, std::uint64_t most_bytes, Parse parse) -> decltype(parse(std::string())) {
  auto bytes = read_file(path, most_bytes);
  if (!bytes) return bytes.error();
  auto parsed = parse(*std::move(bytes));
  if (!parsed) return fail(to_text(path), ": ", parsed.error().message);
  return parsed;
}

/// Whether text starts with the byte order mark of UTF-16, as some Windows programs save it.
inline bool is_utf16(std::string_view bytes) { return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"); }

/// Text without its byte order mark, and in UTF-8 if it was in UTF-16. Other encodings pass unchanged.
inline std::string decoded(std::string bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  if (!is_utf16(bytes)) return bytes;
  const std::size_t high = bytes[0] == '\xFF' ? 1 : 0;
  std::u16string wide;
  for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
    const auto byte = [&](std::size_t k) { return static_cast<unsigned char>(bytes[i + k]); };
    wide.push_back(static_cast<char16_t>(byte(high) << 8 | byte(1 - high)));
  }
  try {
    return to_text(Path(wide));          // The standard library's one converter that is not deprecated.
  } catch (const std::runtime_error&) {  // Each standard library throws another kind.
    return bytes;                        // Not UTF-16 after all, which the parser will report with a line.
  }
}

}  // namespace lissom::inline v0::io
LISSOM_END_HEADER
