#include "platform/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <random>
#include <thread>

#include "dejaboard/error.hpp"

namespace dejaboard {
namespace {

[[noreturn]] void fail(std::string_view action, const std::filesystem::path& path) {
  throw LibraryError(
      fmt::format("cannot {} {}: {}", action, path.string(), std::generic_category().message(errno)));
}

int open_path(const std::filesystem::path& path, int flags) {
  return ::open(path.c_str(), flags | O_CLOEXEC, 0666);
}

int open_temporary(const std::filesystem::path& directory) {
#ifdef O_TMPFILE
  if (const int descriptor = open_path(directory, O_RDWR | O_TMPFILE); descriptor >= 0) return descriptor;
#endif
  // Some file systems cannot create a file without a name.
  const std::filesystem::path path = directory / (random_name() + ".tmp");
  const int descriptor = open_path(path, O_RDWR | O_CREAT | O_EXCL);
  if (descriptor >= 0) remove_if_possible(path);
  return descriptor;
}

int open_for(const std::filesystem::path& path, File::Mode mode) {
  switch (mode) {
    case File::Mode::read: return open_path(path, O_RDONLY);
    case File::Mode::create: return open_path(path, O_WRONLY | O_CREAT | O_EXCL);
    case File::Mode::lock: return open_path(path, O_RDWR | O_CREAT);
    case File::Mode::temporary: break;
  }
  return open_temporary(path);
}

}  // namespace

File::File(std::filesystem::path path, Mode mode)
    : path_(std::move(path)), descriptor_(open_for(path_, mode)) {
  if (descriptor_ < 0) fail(mode == Mode::temporary ? "create a temporary file in" : "open", path_);
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail("write", path_);
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void File::start_sync() const {
#ifdef __linux__
  ::sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

void File::sync() const {
  if (::fsync(descriptor_) != 0) fail("write", path_);
}

bool File::try_lock() const {
  if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return true;
  if (errno != EWOULDBLOCK && errno != EINTR) fail("lock", path_);
  return false;
}

void File::lock(const std::function<void()>& on_wait) const {
  while (!try_lock()) {
    if (on_wait) on_wait();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

std::span<char> File::map() const {
  struct stat status {};
  if (::fstat(descriptor_, &status) != 0) fail("read", path_);
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size == 0) return {};
  void* const address = ::mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor_, 0);
  if (address == MAP_FAILED) fail("map", path_);  // NOLINT(performance-no-int-to-ptr)
  return {static_cast<char*>(address), size};
}

InputFile::InputFile(const std::filesystem::path& path)
    : descriptor_(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) throw InputError(std::generic_category().message(errno));
}

InputFile::~InputFile() { ::close(descriptor_); }

std::size_t InputFile::read(char* out, std::size_t size) const {
  ssize_t count = 0;
  while ((count = ::read(descriptor_, out, size)) < 0) {
    if (errno != EINTR) throw InputError(std::generic_category().message(errno));
  }
  return static_cast<std::size_t>(count);
}

void create_library_directory(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error)
    throw LibraryError(fmt::format("cannot create the library {}: {}", path.string(), error.message()));
}

std::vector<std::filesystem::path> files_in(const std::filesystem::path& directory,
                                            std::string_view extension) {
  std::vector<std::filesystem::path> paths;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(directory, absent)) {
    if (entry.path().native().ends_with(extension)) paths.push_back(entry.path());
  }
  std::sort(paths.begin(), paths.end(), [](const auto& a, const auto& b) { return a.native() < b.native(); });
  return paths;
}

std::filesystem::path sync_and_rename(const std::filesystem::path& path, std::string_view extension) {
  File(path, File::Mode::read).sync();
  std::filesystem::path settled = std::filesystem::path(path).replace_extension(extension);
  if (::rename(path.c_str(), settled.c_str()) != 0) fail("write", settled);
  return settled;
}

void remove_if_possible(const std::filesystem::path& path) noexcept { ::unlink(path.c_str()); }

std::string random_name() {
  std::random_device source;
  return fmt::format("{:08x}{:08x}", source(), source());
}

}  // namespace dejaboard
