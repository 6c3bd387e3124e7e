#include "cli/output.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>

#include "cli/terminal.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

/// Returns false if a write fails, and leaves the cause in errno.
bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    if (const auto written = write(descriptor, bytes.data(), bytes.size()); written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) {
      pollfd ready{.fd = descriptor, .events = POLLOUT, .revents = 0};
      poll(&ready, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::string& out() {
  static std::string pending;
  return pending;
}

void flush() {
  if (out().empty() || is_output_held) {
    return;
  }
  clear_status();
  const bool written = write_all(STDOUT_FILENO, out());
  out().clear();
  if (!written && errno == EPIPE) {
    throw ClosedPipe();
  }
  if (!written) {
    throw OutputError("cannot write to standard output: " + system_message());
  }
}

void refuse_to_write(std::string_view name) {
  const std::string cause = system_message();
  throw OutputError(fmt::format("cannot write {}: {}", printable(name), cause));
}

void write_to(int descriptor, std::string_view bytes, std::string_view name) {
  if (!write_all(descriptor, bytes)) {
    refuse_to_write(name);
  }
}

bool is_open_as(const std::filesystem::path& path, int descriptor) {
  struct stat named{};
  struct stat opened{};
  return stat(path.c_str(), &named) == 0 && fstat(descriptor, &opened) == 0 &&
         S_ISREG(named.st_mode) && named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

void refuse_output_into(const std::filesystem::path& path, std::string_view role) {
  // If the shell has emptied the file, there is nothing left to save.
  if (std::error_code unknown;
      is_open_as(path, STDOUT_FILENO) && !std::filesystem::is_empty(path, unknown)) {
    throw OutputError(fmt::format("standard output goes to {}, which is {} and was left alone",
                                  printable(path.string()), role));
  }
}

std::string with_verdict_colour(std::string text, bool good) {
  if (takes_colour(STDOUT_FILENO)) {
    text.insert(std::min(text.find_first_of(" :,\n"), text.size()), "\033[0m");
    text.insert(0, good ? "\033[1;32m" : "\033[1;31m");
  }
  return text;
}

}  // namespace tilebase::cli
