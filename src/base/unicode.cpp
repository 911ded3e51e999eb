#include "base/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <utility>

#include "base/text.hpp"

namespace dejaboard {
namespace {

struct Character {
  utf8proc_int32_t code;
  std::size_t length;
};

const utf8proc_uint8_t* as_bytes(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

Character decode(std::string_view bytes) {
  utf8proc_int32_t code = 0;
  const auto length = utf8proc_iterate(as_bytes(bytes), static_cast<utf8proc_ssize_t>(bytes.size()), &code);
  return length > 0 ? Character{code, static_cast<std::size_t>(length)} : Character{as_bytes(bytes)[0], 1};
}

void append_code(utf8proc_int32_t code, std::string& out) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(code, bytes.data());
  out.append(bytes.begin(), bytes.begin() + length);
}

template <typename Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const Character character = decode(text);
    visit(character.code);
    text.remove_prefix(character.length);
  }
}

std::size_t append_character(std::string_view bytes, std::string& out) {
  const Character character = decode(bytes);
  append_code(character.code, out);
  return character.length;
}

}  // namespace

std::size_t utf8_length(std::string_view bytes) {
  const std::size_t length = decode(bytes).length;
  return length == 1 && !is_ascii(bytes.front()) ? 0 : length;
}

std::string to_utf8(std::string_view bytes) {
  std::string text;
  for_each_character(bytes, [&](utf8proc_int32_t code) { append_code(code, text); });
  return text;
}

std::string first_character(std::string_view text) {
  std::string character;
  append_character(text, character);
  return character;
}

std::string printable(std::string_view text, bool keep_newlines) {
  if (std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c <= '~'; }))
    return std::string(text);
  std::string shown;
  for_each_character(text, [&](utf8proc_int32_t code) {
    const bool reorders = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    if (code == '\n' || code == '\t') {
      shown += code == '\n' && keep_newlines ? '\n' : ' ';
    } else {
      append_code(reorders || utf8proc_category(code) == UTF8PROC_CATEGORY_CC ? 0xfffd : code, shown);
    }
  });
  return shown;
}

std::string excerpt(std::string_view text, std::size_t limit) {
  std::string part;
  while (!text.empty() && part.size() < limit) text.remove_prefix(append_character(text, part));
  return text.empty() ? part : part + "…";
}

std::string fold(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), is_ascii)) return to_lower(text);
  const std::string valid = to_utf8(text);
  utf8proc_uint8_t* mapped = nullptr;
  const auto length = utf8proc_map(as_bytes(valid), static_cast<utf8proc_ssize_t>(valid.size()), &mapped,
                                   static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                                                                  UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  if (length < 0) return to_lower(valid);
  std::string folded(mapped, mapped + length);
  // Unicode counts these as letters of their own, but people type them without the stroke.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> stroked{
      {{"ø", "o"}, {"ł", "l"}, {"đ", "d"}, {"ð", "d"}, {"ı", "i"}, {"æ", "ae"}, {"œ", "oe"}, {"þ", "th"}}};
  for (const auto& [letter, plain] : stroked) replace_all(folded, letter, plain);
  return folded;
}

std::string without_umlaut_e(std::string_view folded) {
  std::string plain;
  for (const char c : folded) {
    const bool spells_umlaut =
        c == 'e' && !plain.empty() && contains("aou", plain.back()) && !plain.ends_with("qu");
    if (!spells_umlaut) plain += c;
  }
  return plain;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for_each_character(
      text, [&](utf8proc_int32_t code) { width += static_cast<std::size_t>(utf8proc_charwidth(code)); });
  return width;
}

}  // namespace dejaboard
