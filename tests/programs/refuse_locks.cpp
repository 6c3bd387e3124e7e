// Loaded into a program with LD_PRELOAD, this refuses every lock on a file, as some network file
// systems do. LOCK_ERROR holds the number of the error. EINVAL refuses only the locks of an open
// file, as a system does that lacks them.

#include <cerrno>
#include <cstdarg>
#include <cstdlib>

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>

namespace {

int error() {
  const char* const number = std::getenv("LOCK_ERROR");
  return number != nullptr ? static_cast<int>(std::strtol(number, nullptr, 10)) : ENOLCK;
}

int refuse() {
  errno = error();
  return -1;
}

int control(int file, int command, std::va_list rest) {
  const bool is_of_process = command == F_SETLK || command == F_SETLKW || command == F_GETLK;
  if (command == F_OFD_SETLK || command == F_OFD_GETLK || (is_of_process && error() != EINVAL)) {
    return refuse();
  }
  const auto real = reinterpret_cast<int (*)(int, int, ...)>(dlsym(RTLD_NEXT, "fcntl"));
  return real(file, command, va_arg(rest, void*));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved.
// NOLINTBEGIN(modernize-avoid-variadic-functions): fcntl is one.
extern "C" {

int flock(int /*file*/, int /*action*/) noexcept { return refuse(); }

int fcntl(int file, int command, ...) {
  std::va_list rest;
  va_start(rest, command);
  const int result = control(file, command, rest);
  va_end(rest);
  return result;
}

// SQLite calls it by this name where it was compiled for large files.
[[gnu::alias("fcntl")]] int fcntl64(int file, int command, ...);
}
// NOLINTEND(modernize-avoid-variadic-functions)
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
