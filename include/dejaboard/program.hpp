// Choices for the whole process, which only a program's owner should make.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "dejaboard/export.hpp"

namespace dejaboard {

/// Such as `0.2.0`.
DEJABOARD_API std::string_view version();

/// Keeps all of Dejaboard's work to so many threads, while it lives.
class DEJABOARD_API ThreadLimit {
 public:
  explicit ThreadLimit(std::size_t threads);

 private:
  std::shared_ptr<void> limit_;
};

/// Keeps the work that this thread starts to so many threads, and at least to itself, while it lives. It must
/// end on that thread.
class DEJABOARD_API ThreadShare {
 public:
  explicit ThreadShare(std::size_t threads);
  ThreadShare(const ThreadShare&) = delete;
  ThreadShare& operator=(const ThreadShare&) = delete;
  ~ThreadShare();

 private:
  std::size_t former_;
};

/// How many threads a search or an import may use.
DEJABOARD_API std::size_t threads();

/// Has later searches use `AVX2`, `SSE4` or another that this machine runs, in place of the fastest.
/// Throws `InputError`, naming those.
DEJABOARD_API void use_instruction_set(std::string_view name);

/// Lets later searches of any games name the motifs and words that a file defines. Throws `InputError`,
/// naming the line.
DEJABOARD_API void add_motifs(const std::filesystem::path& file);

/// Installs a handler for SIGBUS. A library's file that is truncated while in use, or whose disk fails, then
/// causes a `DamagedLibrary` error, where the system would end the process.
DEJABOARD_API void survive_cut_files();

}  // namespace dejaboard
