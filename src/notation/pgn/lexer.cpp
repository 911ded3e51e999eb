#include "notation/pgn/lexer.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "notation/game_terms.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

using Kind = PgnToken::Kind;

std::size_t line_length(std::string_view text) { return std::min(text.find('\n'), text.size()); }

/// Where the digits after the first character end.
std::size_t digits_end(std::string_view text) {
  return static_cast<std::size_t>(std::find_if_not(text.begin() + 1, text.end(), is_digit) - text.begin());
}

std::size_t word_length(std::string_view text) {
  std::size_t length = 1;
  for (; length < text.size() && text[length] != ' '; ++length) {
    if (is_alphanumeric(text[length])) continue;
    const std::string_view rest = text.substr(length);
    const bool bracketed_promotion =
        rest.size() > 2 && rest[0] == '(' && parse_role(rest[1]) && rest[2] == ')';
    if (bracketed_promotion) {
      length += 2;
    } else if (contains("{}();[$*,", rest[0]) || leading_space(rest.substr(0, 3)) > 0) {
      break;
    }
  }
  return length;
}

bool is_annotation(std::string_view word) {
  if (word == "e.p." || word == "ep" || word == "e.p" || word == "N" || word == "TN" || word == "D")
    return true;
  return word != "--" && word != "@@@@" && std::none_of(word.begin(), word.end(), is_alphanumeric);
}

}  // namespace

std::size_t leading_space(std::string_view text) {
  std::string_view rest = text;
  while (!rest.empty()) {
    if (is_space(rest.front())) {
      rest.remove_prefix(1);
    } else if (is_ascii(rest.front()) || !(consume(rest, "\u00a0") || consume(rest, "\u202f") ||
                                           consume(rest, "\u2009") || consume(rest, "\u200b"))) {
      break;
    }
  }
  return text.size() - rest.size();
}

PgnToken PgnLexer::next_bracketed(std::string_view rest) {
  std::size_t gap_begin = at_;
  while (gap_begin > tags_end_ && is_space(text_[gap_begin - 1])) --gap_begin;
  const bool among_tags = gap_begin == tags_end_;
  if (const std::optional<PgnTag> tag = leading_tag(rest, among_tags)) {
    tag_ = *tag;
    tags_end_ = at_ + tag->length;
    return take(Kind::tag, tag->length);
  }
  // A command such as [%clk 0:03:00] or [#] that has lost its braces.
  const std::size_t close = rest.substr(0, 256).find(']');
  const bool command = (rest.starts_with("[%") || rest.starts_with("[#")) && close != std::string_view::npos;
  return command ? take(Kind::annotation, close + 1) : take(Kind::word, word_length(rest));
}

PgnToken PgnLexer::next() {
  at_ += leading_space(text_.substr(at_));
  std::string_view rest = text_.substr(at_);
  if (rest.empty()) return take(Kind::end, 0);
  switch (rest.front()) {
    case '[': return next_bracketed(rest);
    case '{': {
      const std::size_t close = rest.find('}');
      return close == std::string_view::npos ? take(Kind::unclosed_comment, rest.size())
                                             : take(Kind::comment, close + 1);
    }
    case ';': return take(Kind::comment, line_length(rest));
    case '%': return take(Kind::annotation, line_length(rest));
    case '(': return take(Kind::open_variation, 1);
    case ')': return take(Kind::close_variation, 1);
    case '$': return take(Kind::annotation, digits_end(rest));
    case '.':
    case ',': return take(Kind::annotation, 1);
    default: break;
  }
  if (rest.starts_with("…")) return take(Kind::annotation, std::string_view("…").size());
  if (const std::optional<ResultWord> result =
          is_letter(rest.front()) ? std::nullopt : leading_result(rest)) {
    return take(Kind::result, result->length);
  }
  if (is_digit(rest.front()) && rest.front() != '0') {
    return take(Kind::move_number, digits_end(rest));
  }
  const std::size_t length = word_length(rest);
  return take(is_annotation(rest.substr(0, length)) ? Kind::annotation : Kind::word, length);
}

}  // namespace dejaboard::engine
