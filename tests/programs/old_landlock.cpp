// Loaded into a program with LD_PRELOAD, this makes the kernel seem to have the version of Landlock
// that LANDLOCK_VERSION holds. Version 0 is none.

#include <array>
#include <cstdarg>
#include <cstdlib>

#include <dlfcn.h>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name,modernize-avoid-variadic-functions)
extern "C" long syscall(long call, ...) noexcept {
  std::array<long, 6> given{};
  std::va_list rest;
  va_start(rest, call);
  for (long& argument : given) {
    argument = va_arg(rest, long);
  }
  va_end(rest);
  const auto [a, b, c, d, e, f] = given;
  if (const char* version = std::getenv("LANDLOCK_VERSION");
      version != nullptr && call == SYS_landlock_create_ruleset && a == 0) {
    return std::strtol(version, nullptr, 10);
  }
  return reinterpret_cast<long (*)(long, ...)>(dlsym(RTLD_NEXT, "syscall"))(call, a, b, c, d, e, f);
}
