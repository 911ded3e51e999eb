#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "input/decoding/transcoder.hpp"
#include "input/unpacking/byte_source.hpp"

namespace dejaboard::engine {

/// Whether the first bytes of a file show that it is not text.
bool is_binary(std::string_view head);

/// Reads text as valid UTF-8 with LF line ends, and without byte order marks and NULs.
class TextReader {
 public:
  /// A byte order mark overrides `encoding`. With neither, the text is UTF-8, and any invalid byte is read as
  /// Windows-1252, since a file that was joined from several may have both. Throws `InputError` if the system
  /// does not know `encoding`.
  explicit TextReader(std::unique_ptr<PeekedSource> source, const std::string& encoding = "");

  /// Appends the text of up to `size` more bytes. Returns false at the end. Throws what the source throws.
  bool append(std::string& text, std::size_t size);

  /// The encoding that it converts from, or empty for UTF-8 with Windows-1252.
  const std::string& encoding() const { return encoding_; }
  /// If the last `append` met bytes that are invalid in the encoding, returns the offset of the first in
  /// `text`.
  std::optional<std::size_t> decoding_error() const { return decoding_error_; }

 private:
  void clean(std::string_view raw, bool at_end, std::string& text);
  void append_undecodable(char byte, std::string& text);

  std::string encoding_;
  SourcePtr source_;
  std::optional<Transcoder> windows_1252_;
  /// The start of a character, or a CR, that the next read may complete.
  std::string held_back_;
  std::optional<std::size_t> decoding_error_;
};

/// Returns the text of a file of up to `largest` bytes. Throws `InputError`, naming the file.
std::string read_text_file(const std::filesystem::path& path, std::size_t largest);

}  // namespace dejaboard::engine
