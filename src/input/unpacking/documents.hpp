#pragma once

#include <atomic>
#include <cstdint>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "dejaboard/options.hpp"
#include "input/unpacking/archive.hpp"
#include "input/unpacking/byte_source.hpp"
#include "input/unpacking/file_listing.hpp"

namespace dejaboard::engine {

/// One file's unpacked bytes. If it cannot be opened, reading it throws the reason.
struct Document {
  std::string name;
  /// Which input it came from.
  std::size_t input = 0;
  std::unique_ptr<PeekedSource> bytes;
};

/// Walks through the inputs, and through the directories, compression and archives in them. A format is
/// recognised by its bytes, and never by a file's name.
class Documents {
 public:
  /// How many layers of compression and archive may wrap a file.
  static constexpr std::size_t deepest_nesting = 6;

  explicit Documents(std::vector<Input> inputs);
  ~Documents();

  /// Returns the next document, after which the previous one must not be read.
  std::optional<Document> next();

  const std::vector<Input>& inputs() const { return inputs_; }
  /// Zero when a pipe makes it unknown.
  std::uint64_t total_bytes() const { return size_known_ ? total_bytes_ : 0; }
  std::uint64_t bytes_read() const { return bytes_read_; }

 private:
  struct Pending : ListedFile {
    std::size_t input = 0;
  };
  struct OpenArchive {
    std::string name;
    std::size_t depth;
    std::unique_ptr<Archive> archive;
  };

  void list(std::size_t input);

  SourcePtr open(const Pending& file);
  std::optional<Document> unwrap(const std::string& name, SourcePtr source, std::size_t depth);

  std::vector<Input> inputs_;
  std::vector<Pending> files_;
  std::size_t next_file_ = 0;
  std::size_t current_input_ = 0;
  std::uint64_t total_bytes_ = 0;
  bool size_known_ = true;
  std::atomic<std::uint64_t> bytes_read_ = 0;
  std::vector<OpenArchive> archives_;
};

}  // namespace dejaboard::engine
