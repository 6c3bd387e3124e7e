// Loaded into a program with LD_PRELOAD, this makes the kernel seem to have the version of Landlock
// that LANDLOCK_VERSION holds. Version 0 is none.

#include <cstdlib>

#include <dlfcn.h>
#include <sys/syscall.h>

// The C library's function is variadic, and on x86-64 and Arm that is called like this one.
extern "C" long syscall(long call, long a, long b, long c, long d, long e, long f);

long syscall(long call, long a, long b, long c, long d, long e, long f) {
  if (const char* version = std::getenv("LANDLOCK_VERSION");
      version != nullptr && call == SYS_landlock_create_ruleset && a == 0) {
    return std::strtol(version, nullptr, 10);
  }
  return reinterpret_cast<decltype(&syscall)>(dlsym(RTLD_NEXT, "syscall"))(call, a, b, c, d, e, f);
}
