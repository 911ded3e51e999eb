#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

// The operating system's part in keeping a library whole. Failures throw `LibraryError`.
namespace dejaboard {

class File {
 public:
  /// `flags` are those of open(2).
  File(std::filesystem::path path, int flags);
  File(File&& other) noexcept
      : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File&&) = delete;
  ~File();

  void write(std::string_view bytes) const;
  /// Sets the disk to work without waiting for it, so that a later `sync` is short.
  void start_sync() const;
  void sync() const;
  /// Takes an exclusive lock, held until the file is closed or the process dies.
  /// While another holds it, `on_wait` is called several times a second and may throw to give up.
  void lock(const std::function<void()>& on_wait) const;
  bool try_lock() const;
  /// All of it, read-only, for the caller to unmap. An empty file has no mapping.
  std::span<char> map() const;

 private:
  std::filesystem::path path_;
  int descriptor_;
};

/// With its parents, unless it exists.
void create_library_directory(const std::filesystem::path& path);

/// Sixteen random hexadecimal digits, for a name that no other process picks.
std::string random_name();

}  // namespace dejaboard
