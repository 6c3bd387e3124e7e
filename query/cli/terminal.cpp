#include "cli/terminal.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <utility>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

using Clock = std::chrono::steady_clock;
constexpr auto redraw_interval = std::chrono::milliseconds(100);
constexpr std::string_view erase_line = "\r\033[K";

bool is_terminal(int descriptor) {
  return isatty(descriptor) == 1 && environment("TERM") != "dumb";
}

class StandardError {
 public:
  void line(std::string_view text) {
    const std::scoped_lock lock(mutex_);
    write(fmt::format("{}{}", std::exchange(has_status_, false) ? erase_line : "", text));
  }

  template <typename Text>
  void status(Text text) {
    if (!is_terminal_) {
      return;
    }
    const std::scoped_lock lock(mutex_);
    if (Clock::now() >= next_redraw_) {
      write(fmt::format("{}{:.{}}", erase_line, text(), width() - 1));
      has_status_ = true;
      next_redraw_ = Clock::now() + redraw_interval;
    }
  }

 private:
  static int width() {
    constexpr int usual = 80;
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : usual;
  }

  /// If standard error fails, there is nowhere left to say so.
  static void write(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

  std::mutex mutex_;
  bool is_terminal_ = is_terminal(STDERR_FILENO);
  bool has_status_ = false;
  Clock::time_point next_redraw_ = Clock::now() + redraw_interval;
};

StandardError& standard_error() {
  static StandardError stream;
  return stream;
}

}  // namespace

std::string& program_name() {
  static std::string name;
  return name;
}

void note(std::string_view message) {
  standard_error().line(fmt::format("{}: {}\n", program_name(), message));
}

void show_status(std::string_view text) {
  standard_error().status([&] { return text; });
}

void show_progress(std::string_view label, double fraction) {
  standard_error().status([&] {
    constexpr int cells = 24;
    const auto filled = static_cast<std::size_t>(std::clamp(fraction, 0.0, 1.0) * cells);
    return fmt::format("[{:<{}}] {:3.0f}% {}", std::string(filled, '#'), cells, 100 * fraction,
                       label);
  });
}

void clear_status() { standard_error().line(""); }

bool shows_status() { return is_terminal(STDERR_FILENO); }

bool takes_colour(int descriptor) {
  return is_terminal(descriptor) && environment("NO_COLOR").empty();
}

}  // namespace tilebase::cli
