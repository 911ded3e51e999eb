#pragma once

#include <string>

#include "import/unpacking/byte_source.hpp"

namespace dejaboard::engine {

/// Whether the bytes are not text in any encoding that `TextReader` knows.
bool is_binary(std::string_view head);

/// Reads text however it was saved (UTF-8, UTF-16, UTF-32, Windows-1252; CR or CRLF; byte order marks
/// and NULs anywhere) as valid UTF-8 with LF line ends.
class TextReader {
 public:
  explicit TextReader(std::unique_ptr<PeekedSource> source);

  /// Appends the text of up to `size` more bytes. Gives false at the end. Throws what the source throws.
  bool append(std::string& text, std::size_t size);

 private:
  void clean(std::string_view raw, bool at_end, std::string& text);

  SourcePtr source_;
  /// The start of a character, or a CR, that the next read may complete.
  std::string held_back_;
};

}  // namespace dejaboard::engine
