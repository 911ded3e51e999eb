#pragma once

#include <string>
#include <string_view>

namespace dejaboard {

/// Appends the first character of `bytes`, which is not empty, as UTF-8 and gives its length in `bytes`.
/// A byte that is not part of valid UTF-8 is read as Windows-1252, so that mixed files read well.
std::size_t append_character(std::string_view bytes, std::string& out);

/// `bytes` as valid UTF-8, by the rule of `append_character`.
std::string to_utf8(std::string_view bytes);

/// The first character of `text`, which is not empty, for quoting in a message.
std::string first_character(std::string_view text);

/// Valid UTF-8 with control characters replaced, so that a terminal shows it instead of obeying it.
std::string printable(std::string_view text, bool keep_newlines = false);

/// At most about `limit` bytes of `text`, for quoting in a message.
std::string excerpt(std::string_view text, std::size_t limit = 40);

/// Lower case without accents, for comparing names.
std::string fold(std::string_view text);

/// How many terminal columns the text takes.
std::size_t display_width(std::string_view text);

}  // namespace dejaboard
