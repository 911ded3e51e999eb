#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "dejaboard/error.hpp"

namespace dejaboard::engine {

/// The data ended in the middle, as in an interrupted download. What was read before is valid.
class CutOff : public InputError {
 public:
  explicit CutOff(const std::string& message) : InputError(ErrorCode::cut_off, message) {}
};

class ByteSource {
 public:
  ByteSource() = default;
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  virtual ~ByteSource() = default;

  /// Reads up to `size` bytes and returns how many, which is 0 only at the end. Throws `InputError`, with the
  /// cause but no name.
  virtual std::size_t read(char* out, std::size_t size) = 0;
};
using SourcePtr = std::unique_ptr<ByteSource>;

/// `-` is standard input. The size of each read is added to `bytes_read`, which must outlive the source.
/// The program that hosts the core defines this: see native/input_files.cpp.
SourcePtr open_file(const std::filesystem::path& path, std::atomic<std::uint64_t>& bytes_read);
SourcePtr open_text(std::string text);
/// `read` does what `ByteSource::read` does.
SourcePtr open_stream(std::function<std::size_t(char*, std::size_t)> read);

/// Lets the first bytes of a source be looked at before it is read.
class PeekedSource : public ByteSource {
 public:
  static constexpr std::size_t head_size = 4096;

  explicit PeekedSource(SourcePtr source);
  std::string_view head() const { return head_; }
  /// A source that failed before its first byte does not count as empty.
  bool is_empty() const { return head_.empty() && !error_; }
  std::size_t read(char* out, std::size_t size) override;

 private:
  SourcePtr source_;
  std::string head_;
  std::size_t position_ = 0;
  /// Held back until the bytes before it have been read.
  std::exception_ptr error_;
};

}  // namespace dejaboard::engine
