#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace dejaboard::engine {

/// What the engine asks of the web page whose worker it runs in. Every call returns at once.
class Page {
 public:
  virtual ~Page() = default;

  virtual bool has_blob(const std::string& name) = 0;
  /// Fills `out` from a blob of the kept library, or a published file that the page has whole. Returns why it
  /// could not, or an empty text.
  virtual std::string read_blob(const std::string& name, std::size_t offset, std::span<char> out) = 0;
  /// Fills `out` from the file of the current request or job, and returns whether it could.
  virtual bool read_file(std::uint64_t offset, std::span<char> out) = 0;
  /// Takes the next part of a long reply.
  virtual void write(std::string_view bytes) = 0;

  /// As in `Bytes`, for the index `name` of the segment `blob`.
  virtual std::string read_index(const std::string& blob, const std::string& name) = 0;
  virtual void write_index(const std::string& blob, const std::string& name, std::string_view bytes) = 0;

  /// Whether the current request or job has been cancelled. It is called very often.
  virtual bool is_stopped() = 0;
  /// Takes the JSON of a job that is still reading its file.
  virtual void show_progress(const std::string& job) = 0;
  /// Returns 32 random hex digits.
  virtual std::string random_name() = 0;
};

}  // namespace dejaboard::engine
