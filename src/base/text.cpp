#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace dejaboard {

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    result.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  if (done != 0) text = result.append(text, done);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> split_words(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    words.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return words;
}

std::vector<std::string_view> table_lines(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  std::erase_if(lines, [](std::string_view line) { return line.empty() || line.starts_with('#'); });
  return lines;
}

bool contains_in_order(std::string_view text, std::span<const std::string> parts) {
  for (const std::string& part : parts) {
    const std::size_t found = text.find(part);
    if (found == std::string_view::npos) return false;
    text.remove_prefix(found + part.size());
  }
  return true;
}

std::string with_commas(std::size_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string counted(std::size_t number, std::string_view noun) {
  return with_commas(number).append(" ").append(noun).append(number == 1 ? "" : "s");
}

std::string shell_word(std::string_view plain) {
  std::string text(plain);
  const auto is_harmless = [](char c) { return is_alphanumeric(c) || contains("./_-", c); };
  if (!text.empty() && std::all_of(text.begin(), text.end(), is_harmless)) return text;
  replace_all(text, "'", "'\\''");
  return "'" + text + "'";
}

}  // namespace dejaboard
