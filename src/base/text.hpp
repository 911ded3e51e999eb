#pragma once

#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Small ASCII helpers that ignore the locale.
namespace dejaboard {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_alphanumeric(char c) { return is_digit(c) || is_letter(c); }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr char to_upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }

constexpr bool contains(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }
constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// Removes `prefix` from the front of `text` if it is there.
constexpr bool consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// The whole of `text` as a number.
template <typename Number = int>
std::optional<Number> parse_number(std::string_view text, int base = 10) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::string to_lower(std::string_view text);
void replace_all(std::string& text, std::string_view from, std::string_view to);

/// Splits at each separator, keeping empty parts.
std::vector<std::string_view> split(std::string_view text, char separator);
/// Splits at runs of any of the separators.
std::vector<std::string_view> split_words(std::string_view text, std::string_view separators = " \t\r\n");
/// The lines of a data file, without the empty ones and the comments, which begin with `#`.
std::vector<std::string_view> table_lines(std::string_view text);

/// Whether `text` has all the parts in their order, with anything before, between and after them.
bool contains_in_order(std::string_view text, std::span<const std::string> parts);

/// "1,234,567".
std::string with_commas(std::size_t number);
/// "1 game", "1,200 games".
std::string counted(std::size_t number, std::string_view noun);

/// Quoted if need be, so that a shell reads it as one word and runs none of it.
std::string shell_word(std::string_view plain);

}  // namespace dejaboard
