#pragma once

#include <array>
#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

namespace tilebase {

/// A Descriptor owns a file descriptor. It holds none if it is made from the -1 of a failed call.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (is_open()) {
      close(number_);
    }
  }

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] bool is_open() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

/// A Pipe holds the two ends of a new pipe. A program that we start inherits neither.
struct Pipe {
  /// A pipe of Unix sockets can carry descriptors too. Throws std::system_error.
  explicit Pipe(bool is_of_sockets = false) {
    std::array<int, 2> ends{};
    if ((is_of_sockets ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) : pipe(ends.data())) !=
        0) {
      throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    }
    for (const int end : ends) {
      fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    reading = Descriptor(ends[0]);
    writing = Descriptor(ends[1]);
  }

  Descriptor reading;
  Descriptor writing;
};

/// Returns the system's words for why a call failed.
inline std::string system_message(int code = errno) {
  return std::generic_category().message(code);
}

}  // namespace tilebase
