#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace dejaboard {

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
std::optional<PgnTag> leading_tag(std::string_view text, bool among_tags = false);

/// Appends `[name "value"]` and a newline, escaped.
void append_tag(std::string& out, std::string_view name, std::string_view value);

}  // namespace dejaboard
