#include "tilebase/store/faults.hpp"

#include <array>

#include <boost/endian/conversion.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include "tilebase/os/descriptor.hpp"
#include "tilebase/store/format.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

using Fault = DatabaseError::Fault;

// From SQLite's description of its file format.
constexpr std::string_view magic{"SQLite format 3\0", 16};
constexpr std::size_t user_version_offset = 60;
constexpr std::size_t application_id_offset = 68;
using Header = std::array<unsigned char, 72>;

std::string describe(Fault fault, const std::filesystem::path& path, std::string_view cause) {
  const std::string build = build_command(path);
  switch (fault) {
    case Fault::missing:
      return fmt::format("does not exist; make it with: {}", build);
    case Fault::empty:
      return fmt::format("is empty; fill it with: {}", build);
    case Fault::unreadable:
      return fmt::format("cannot be read: {}", cause);
    case Fault::foreign:
      return fmt::format(
          "is not a tilebase database ({}) and was left alone; name another file, or move this one "
          "away and run: {}",
          cause, build);
    case Fault::too_new:
      return fmt::format("is too new ({}); use a newer tilebase, or move the file away and run: {}",
                         cause, build);
    case Fault::damaged:
      return fmt::format("is damaged ({}); repair it with: {} --repair", cause, build);
    case Fault::unwritable:
      return fmt::format("cannot be written, and was left as it was: {}", cause);
  }
  return {};
}

bool has_magic(const Header& header) {
  return std::equal(magic.begin(), magic.end(), header.begin());
}

Header read_header(const std::filesystem::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  struct stat status{};
  if (!file.is_open() || fstat(file.number(), &status) != 0) {
    throw database_error(errno == ENOENT ? Fault::missing : Fault::unreadable, path,
                         system_message());
  }
  if (!S_ISREG(status.st_mode)) {
    throw database_error(Fault::foreign, path, "it is not a regular file");
  }
  if (status.st_size == 0) {
    throw database_error(Fault::empty, path);
  }
  Header header{};
  if (read(file.number(), header.data(), header.size()) < 0) {
    throw database_error(Fault::unreadable, path, system_message());
  }
  return header;
}

}  // namespace

std::string build_command(const std::filesystem::path& path) {
  return "tilebase-build --db " + shell_word(path.string());
}

DatabaseError database_error(Fault fault, const std::filesystem::path& path,
                             std::string_view cause) {
  return {fault, fmt::format("{} {}", printable(path.string()), describe(fault, path, cause))};
}

bool is_sqlite_file(const std::filesystem::path& path) {
  try {
    return has_magic(read_header(path));
  } catch (const DatabaseError&) {
    return false;
  }
}

void require_our_header(const std::filesystem::path& path) {
  const Header header = read_header(path);
  if (!has_magic(header)) {
    throw database_error(Fault::foreign, path, "it is not an SQLite file");
  }
  if (boost::endian::load_big_u32(&header[application_id_offset]) != application_id) {
    throw database_error(Fault::foreign, path, "it has another program's application_id");
  }
  const std::uint32_t version = boost::endian::load_big_u32(&header[user_version_offset]);
  if (version > format_version) {
    throw database_error(
        Fault::too_new, path,
        fmt::format("format version {}, and this release reads up to {}", version, format_version));
  }
  if (version == 0) {
    throw database_error(Fault::damaged, path, "it has no format version");
  }
}

}  // namespace tilebase
