#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "input/decoding/transcoder.hpp"

namespace dejaboard::engine {

bool is_utf8(std::string_view bytes);

/// A word, or a part of one, that was converted to UTF-8.
struct Conversion {
  /// Its place in the converted text.
  std::size_t offset = 0;
  std::size_t size = 0;
  /// What the file has there.
  std::string bytes;
  /// Some of the bytes are no character in the encoding, and became U+FFFD.
  bool is_lossy = false;
};

/// Whether the line end at `at` lies between two of a game's tags.
constexpr bool is_between_tags(std::string_view text, std::size_t at) {
  return at > 0 && text.substr(at - 1, 3) == "]\n[";
}

/// Converts those parts of a text that are not UTF-8, since a file that was joined from several may have
/// both. For one thread.
class Decoder {
 public:
  /// `encoding` is an iconv name, of an encoding that extends ASCII. Throws `InputError` if the system lacks
  /// it.
  explicit Decoder(const std::string& encoding);

  /// Appends `bytes`, which are whole lines with LF line ends, to `text`, and notes what it converted.
  void decode(std::string_view bytes, std::string& text, std::vector<Conversion>& conversions);

 private:
  /// A few letters in an older encoding can be valid UTF-8 by chance. The kind of encoding says how likely
  /// that is, and so how much text is taken to be either all UTF-8 or not at all.
  enum class Kind : std::uint8_t {
    /// Each character by itself.
    western,
    /// A line, because of names such as `POSPÍŠIL`, except for its Latin letters in UTF-8.
    other_latin,
    /// A line, because of names such as `Дёмин`.
    other_script,
    /// A line, or all of a game's tags, because of one short Chinese name in thirty.
    multibyte,
  };

  void decode_lines(std::string_view bytes, std::string& text, std::vector<Conversion>& conversions);
  Conversion convert(std::string_view bytes, std::string& text);

  Transcoder transcoder_;
  Kind kind_ = Kind::other_script;
};

}  // namespace dejaboard::engine
