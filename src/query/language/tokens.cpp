#include "query/language/tokens.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard::engine {
namespace {

std::size_t token_length(std::string_view text) {
  std::size_t length = 0;
  for (bool in_choice = false; length < text.size(); ++length) {
    const char c = text[length];
    if (c == '.' && is_digit(text.front()) && length + 1 < text.size() && is_digit(text[length + 1]))
      continue;
    if (!is_alphanumeric(c) && is_ascii(c) && !contains("_@:[]", c) && !(in_choice && contains("^-", c)))
      break;
    in_choice = c == '[' || (in_choice && c != ']');
  }
  if (length > 0 || text.empty()) return length;
  return contains("<>!=", text.front()) && text.substr(1).starts_with('=') ? 2 : 1;
}

}  // namespace

void Tokens::advance() {
  for (begin_ = end_; begin_ < text_.size() && is_space(text_[begin_]);) ++begin_;
  end_ = begin_ + token_length(text_.substr(begin_));
}

std::string_view Tokens::take() {
  const std::string_view token = peek();
  advance();
  return token;
}

bool Tokens::accept(std::string_view token) {
  if (peek().size() != token.size() || to_lower(peek()) != token) return false;
  advance();
  return true;
}

void Tokens::expect(std::string_view token) {
  if (!accept(token)) reject_next(fmt::format("'{}'", token));
}

std::string_view Tokens::take_argument() {
  end_ = std::min(text_.find(')', begin_), text_.size());
  return trim(take());
}

void Tokens::reject(std::size_t place, std::string_view cause) const {
  constexpr std::size_t shown = 30;
  std::size_t first = place - std::min(place, shown);
  while (first < place && continues_character(text_[first])) ++first;
  const std::string_view before = text_.substr(0, place);
  const auto column =
      1 + std::count_if(before.begin(), before.end(), [](char c) { return !continues_character(c); });
  std::string shown_text =
      fmt::format("{}{}▸{}", first > 0 ? "…" : "", before.substr(first), excerpt(text_.substr(place), shown));
  std::replace_if(shown_text.begin(), shown_text.end(), is_space, ' ');
  throw InputError(fmt::format("at character {} of '{}': {}", column, shown_text, cause));
}

void Tokens::reject_next(std::string_view wanted) const {
  reject(begin_, peek().empty() ? fmt::format("it ends where {} should follow", wanted)
                                : fmt::format("'{}' stands where {} should", excerpt(peek()), wanted));
}

}  // namespace dejaboard::engine
