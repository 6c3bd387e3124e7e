#include "cli/output.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <utility>

#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tilebase/support/text.hpp"

namespace tilebase::cli {

namespace {

constexpr std::string_view erase_line = "\r\033[K";

std::mutex status_mutex;  ///< Guards standard error, and the next two.
bool has_status = false;
auto last_redraw = std::chrono::steady_clock::now();

bool is_terminal(int descriptor) {
  return isatty(descriptor) == 1 && environment("TERM") != "dumb";
}

/// If standard error fails, there is nowhere left to say so.
void write_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void replace_status(std::string_view text) {
  const std::scoped_lock lock(status_mutex);
  write_error(fmt::format("{}{}", std::exchange(has_status, false) ? erase_line : "", text));
}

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
  if (out().empty()) {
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
  if (is_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty()) {
    text.insert(std::min(text.find_first_of(" :,\n"), text.size()), "\033[0m");
    text.insert(0, good ? "\033[1;32m" : "\033[1;31m");
  }
  return text;
}

void note(std::string_view message) {
  replace_status(fmt::format("{}: {}\n", program_name, message));
}

void clear_status() { replace_status(""); }

bool shows_status() {
  static const bool is_seen = is_terminal(STDERR_FILENO);
  return is_seen;
}

void show_status(std::string_view text) {
  constexpr std::chrono::milliseconds between_redraws(100);
  const std::scoped_lock lock(status_mutex);
  if (shows_status() && std::chrono::steady_clock::now() >= last_redraw + between_redraws) {
    winsize size{};
    const bool has_width = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    write_error(fmt::format("{}{:.{}}", erase_line, text, (has_width ? size.ws_col : 80) - 1));
    has_status = true;
    last_redraw = std::chrono::steady_clock::now();
  }
}

void show_progress(std::string_view label, double fraction) {
  constexpr int cells = 24;
  if (shows_status()) {
    const std::string bar(static_cast<std::size_t>(std::clamp(fraction, 0.0, 1.0) * cells), '#');
    show_status(fmt::format("[{:<{}}] {:3.0f}% {}", bar, cells, 100 * fraction, label));
  }
}

}  // namespace tilebase::cli
