#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/decoding/decoder.hpp"
#include "input/decoding/passages.hpp"
#include "input/unpacking/byte_source.hpp"

namespace dejaboard::engine {

/// Whether the first bytes of a file show that it is not text.
bool is_binary(std::string_view head);

/// The encoding of a file's text that is not UTF-8.
struct Encoding {
  enum class Origin : std::uint8_t {
    guessed,
    named,
    /// The whole file is UTF-16 or UTF-32.
    wide,
  };

  /// A guess is empty until such text has been met.
  std::string name;
  Origin origin = Origin::guessed;
};

/// For a reader that has only a part of a file: returns the encoding that is guessed for the whole file.
using GuessForFile = std::function<std::string()>;

/// Reads text as valid UTF-8 with LF line ends, and without byte order marks and NULs.
class TextReader {
 public:
  /// UTF-8, UTF-16 and UTF-32 are always read as such. Other text is read in `encoding`, or if that is empty
  /// in one that is guessed once for the file. Throws `InputError` if the system does not know `encoding`.
  explicit TextReader(std::unique_ptr<PeekedSource> source, const std::string& encoding = "",
                      GuessForFile guess = {});

  /// Appends the text of about `size` more bytes. Returns false at the end. Throws what the source throws,
  /// after the text before that point.
  bool append(std::string& text, std::size_t size);

  const Encoding& encoding() const { return encoding_; }
  /// What the last `append` converted, by its offsets in `text`. Of a wide encoding, only what was invalid.
  const std::vector<Conversion>& conversions() const { return conversions_; }

 private:
  std::string guess_from(std::string_view passage);

  Encoding encoding_;
  GuessForFile guess_;
  Passages passages_;
  /// Passages that were read early, for the guess.
  std::deque<std::string> read_ahead_;
  std::optional<Decoder> decoder_;
  std::vector<Conversion> conversions_;
};

/// Returns the text of a file of up to `largest` bytes. Throws `InputError`, naming the file.
std::string read_text_file(const std::filesystem::path& path, std::size_t largest);

}  // namespace dejaboard::engine
