// Loaded into a program with LD_PRELOAD, this makes waitid report a child that is merely stopped,
// even when only WEXITED is asked for, as it does on macOS. It notes each such report on standard
// error.

#include <cstdio>

#include <dlfcn.h>
#include <sys/wait.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's names are reserved.
extern "C" int waitid(idtype_t kind, id_t id, siginfo_t* status, int options) {
  const auto real = reinterpret_cast<decltype(&waitid)>(dlsym(RTLD_NEXT, "waitid"));
  const int result = real(kind, id, status, options | WSTOPPED);
  if (result == 0 && status->si_code == CLD_STOPPED) {
    std::fputs("reported as stopped\n", stderr);
  }
  return result;
}
