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

/// An open file of a library, which can be synced, locked and mapped. Failures throw `LibraryError`.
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
  /// Starts writing to the disk without waiting for it, so that a later `sync` is short.
  void start_sync() const;
  void sync() const;
  /// Takes an exclusive lock, held until the file is closed or the process dies.
  /// While another holds it, `on_wait` is called several times a second and may throw to give up.
  void lock(const std::function<void()>& on_wait) const;
  bool try_lock() const;
  /// Maps the whole file read-only. The caller unmaps it. An empty file has no mapping.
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

  /// Reads up to `size` bytes and returns how many, which is 0 only at the end.
  std::size_t read(char* out, std::size_t size) const;

 private:
  int descriptor_;
};

/// Creates a directory and its parents, unless it exists.
void create_library_directory(const std::filesystem::path& path);

/// Returns the files that have the extension, sorted. A directory that does not exist has none.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& directory,
                                            std::string_view extension);

/// Syncs a finished file and renames it to its final extension. Returns its new path.
std::filesystem::path sync_and_rename(const std::filesystem::path& path, std::string_view extension);

/// Deletes a file and ignores any failure. Use it for files that the next writer would delete too.
void remove_if_possible(const std::filesystem::path& path) noexcept;

/// Returns sixteen random hexadecimal digits, for a name that no other process picks.
std::string random_name();

}  // namespace dejaboard
