// Loaded into a program with LD_PRELOAD, this counts each call that changes a file as a
// step, and names it on standard error. If KILL_AT_STEP holds a step's number, from 0, the program
// is killed just before that step.

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include <dlfcn.h>
#include <unistd.h>

namespace {

void count_step(const char* name) {
  static std::atomic<long> steps = 0;
  const char* const fatal = std::getenv("KILL_AT_STEP");
  if (fatal != nullptr && steps++ == std::strtol(fatal, nullptr, 10)) {
    std::raise(SIGKILL);
  }
  std::fprintf(stderr, "step %s\n", name);
}

/// Counts a step, and then calls the C library's function of this name.
template <typename Result, typename... Arguments>
Result take_step(const char* name, Arguments... arguments) {
  count_step(name);
  return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved.
extern "C" {

ssize_t pwrite(int file, const void* bytes, size_t count, off_t place) {
  return take_step<ssize_t>("pwrite", file, bytes, count, place);
}
ssize_t pwrite64(int file, const void* bytes, size_t count, off64_t place) {
  return take_step<ssize_t>("pwrite64", file, bytes, count, place);
}
int fsync(int file) { return take_step<int>("fsync", file); }
int fdatasync(int file) { return take_step<int>("fdatasync", file); }
int ftruncate(int file, off_t size) noexcept { return take_step<int>("ftruncate", file, size); }
int ftruncate64(int file, off64_t size) noexcept {
  return take_step<int>("ftruncate64", file, size);
}
int link(const char* from, const char* to) noexcept { return take_step<int>("link", from, to); }
int rmdir(const char* path) noexcept { return take_step<int>("rmdir", path); }
int rename(const char* from, const char* to) noexcept { return take_step<int>("rename", from, to); }
int unlink(const char* path) noexcept { return take_step<int>("unlink", path); }
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
