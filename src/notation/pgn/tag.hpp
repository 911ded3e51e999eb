#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace dejaboard::engine {

/// Both give the same result. The plain one is the reference that tests hold the tuned one to.
enum class ReadingPath : std::uint8_t { tuned, plain };

/// A tag pair as it stands in the text.
struct PgnTag {
  std::string_view name;
  std::string_view escaped_value;
  std::size_t length = 0;
  /// False when the line ended before the tag did.
  bool closed = true;

  std::string value() const;
};

/// The tag that `text` begins with. It forgives unescaped quotes and backslashes, curly quotes and a
/// missing end. Only `among_tags` may the opening quote be missing too, since prose has brackets.
std::optional<PgnTag> leading_tag(std::string_view text, bool among_tags = false,
                                  ReadingPath path = ReadingPath::tuned);

/// Appends `[name "value"]` and a newline, escaped.
void append_tag(std::string& out, std::string_view name, std::string_view value);

}  // namespace dejaboard::engine
