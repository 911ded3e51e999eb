#pragma once

#include <string>
#include <string_view>

namespace dejaboard {

/// Whether a byte of UTF-8 is not the first of its character.
constexpr bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U; }

/// The length of the character that `bytes`, which is not empty, begins with; 0 if that is not UTF-8.
std::size_t utf8_length(std::string_view bytes);

/// `bytes` as valid UTF-8, for names and arguments. Here and below, any other byte is taken for Latin-1.
std::string to_utf8(std::string_view bytes);

/// The first character of `text`, which is not empty, for quoting in a message.
std::string first_character(std::string_view text);

/// Valid UTF-8 with control characters replaced, so that a terminal shows it instead of obeying it.
std::string printable(std::string_view text, bool keep_newlines = false);

/// At most about `limit` bytes of `text`, for quoting in a message.
std::string excerpt(std::string_view text, std::size_t limit = 40);

/// Lower case without accents, for comparing names.
std::string fold(std::string_view text);

/// Folded text without the `e` that spells an umlaut, so that `zuerich` is the same as `fold("Zürich")`.
std::string without_umlaut_e(std::string_view folded);

/// How many terminal columns the text takes.
std::size_t display_width(std::string_view text);

}  // namespace dejaboard
