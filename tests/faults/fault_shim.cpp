// Preloaded into the program by tests/cli/test_crashes.py. It counts the calls that change files, and at
// call number $FAULT_AT either kills the process or, with $FAULT_FULL, fills the disk from then on.
#include <dlfcn.h>
#include <sys/types.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>

extern "C" int raise(int signal);

namespace {

constexpr int kill_signal = 9;

bool is_out_of_space() {
  static const char* const at = std::getenv("FAULT_AT");
  static const bool fills_disk = std::getenv("FAULT_FULL") != nullptr;
  static std::atomic<long> calls = 0;
  if (at == nullptr || ++calls < std::strtol(at, nullptr, 10)) return false;
  if (!fills_disk) raise(kill_signal);
  errno = ENOSPC;
  return true;
}

template <typename Result, typename... Arguments>
Result real(const char* name, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

/// Standard output and error stay usable.
bool is_file(int descriptor) { return descriptor > 2; }

}  // namespace

extern "C" {

ssize_t write(int descriptor, const void* bytes, size_t size) {
  // The sanitizers probe memory by writing a few bytes to a pipe.
  const bool counts = is_file(descriptor) && real<off_t>("lseek", descriptor, off_t{0}, 1) >= 0;
  return counts && is_out_of_space() ? -1 : real<ssize_t>("write", descriptor, bytes, size);
}

ssize_t pwrite64(int descriptor, const void* bytes, size_t size, off64_t offset) {
  return is_out_of_space() ? -1 : real<ssize_t>("pwrite64", descriptor, bytes, size, offset);
}

// A process that is killed loses nothing that it has written, so these need not wait for the disk.
int fsync(int /*descriptor*/) { return is_out_of_space() ? -1 : 0; }
int fdatasync(int /*descriptor*/) { return is_out_of_space() ? -1 : 0; }

int rename(const char* from, const char* to) noexcept {
  return is_out_of_space() ? -1 : real<int>("rename", from, to);
}

// Deleting works on a full disk, but is a place to be killed.
int unlink(const char* path) noexcept {
  is_out_of_space();
  return real<int>("unlink", path);
}

int remove(const char* path) noexcept {
  is_out_of_space();
  return real<int>("remove", path);
}
}
