#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace dejaboard {

/// A file of a library, with what keeps it whole. Failures throw `LibraryError`.
class File {
 public:
  enum class Mode : std::uint8_t {
    /// A file or a directory that exists.
    read,
    /// A new file, to write.
    create,
    /// An empty file to lock, created if need be.
    lock,
    /// A new file without a name, to write and to map. The path is the directory to create it in. Nothing
    /// is left of it, however the process ends.
    temporary,
  };

  File(std::filesystem::path path, Mode mode);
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

/// A user's file or, as `-`, standard input. Failures throw `InputError`, with the cause but no name.
class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  /// Returns up to `size` bytes, and 0 only at the end.
  std::size_t read(char* out, std::size_t size) const;

 private:
  int descriptor_;
};

/// With its parents, unless it exists.
void create_library_directory(const std::filesystem::path& path);

/// Those with the extension, sorted. A directory that does not exist has none.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& directory,
                                            std::string_view extension);

/// Syncs a finished file and gives it its final extension. Returns its new path.
std::filesystem::path sync_and_rename(const std::filesystem::path& path, std::string_view extension);

/// For a file that the next writer would clear away too.
void remove_if_possible(const std::filesystem::path& path) noexcept;

/// Sixteen random hexadecimal digits, for a name that no other process picks.
std::string random_name();

}  // namespace dejaboard
