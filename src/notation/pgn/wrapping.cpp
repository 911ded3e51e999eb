// Wrapping has two steps. First each offset in the text is rated as a place to start a new line. Then each
// long line is broken at the best-rated offset that keeps it short enough, and of equals at the last.
//
//     12.Nf3 {a good move [%clk 0:03:00]} e5
//        ^   ^  ^    ^    ^     ^         ^
//        a   g  g    g    a     a         g      g: good, a: awkward, elsewhere: forbidden
#include "notation/pgn/wrapping.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace dejaboard::engine {
namespace {

/// How good it is to start a new line at some offset, from worst to best.
enum class BreakRating : std::uint8_t {
  forbidden,
  /// Between two characters of Chinese or Japanese, which are written without spaces.
  within_cjk_text,
  /// Valid PGN, but hard on people or other programs: between tokens with no space, or at a `[%command]`.
  awkward,
  /// At a space between two words.
  good,
};

/// Whether the byte begins a character from U+3000 to U+FFFF in UTF-8, where Chinese and Japanese lie.
bool begins_cjk_character(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return byte >= 0xe3 && byte <= 0xef;
}

/// Rates the offsets of movetext from left to right, keeping track of the kind of text that it is in.
class BreakRater {
 public:
  /// Rates the offset between two neighbouring characters. Call it for every such pair, in order.
  BreakRating rate(char previous, char next) {
    const bool was_in_braces = in_braces_;
    step_over(previous, next);
    // A break would end a line comment, and turn the rest of it into moves.
    if (in_line_comment_) return BreakRating::forbidden;
    // Other programs skip a line that begins with %, and some take one that begins with [ for a tag.
    if (next == '%' || is_space(next)) return BreakRating::forbidden;
    if (previous == ' ') return in_command_ || next == '[' ? BreakRating::awkward : BreakRating::good;
    if (in_braces_) return begins_cjk_character(next) ? BreakRating::within_cjk_text : BreakRating::forbidden;
    const bool is_between_tokens = was_in_braces || contains("{()", next) || contains("().", previous);
    // The dots of `12...` stay together.
    return is_between_tokens && next != '.' ? BreakRating::awkward : BreakRating::forbidden;
  }

 private:
  void step_over(char c, char next) {
    if (c == '\n') in_line_comment_ = in_command_ = false;
    if (!in_braces_ && (c == ';' || c == '%')) in_line_comment_ = !in_command_;
    if (in_line_comment_) return;
    if (c == '{' || c == '}') in_braces_ = c == '{';
    if (c == '[' || c == ']' || c == '}') in_command_ = c == '[' && next == '%';
  }

  /// Inside `{a comment}`.
  bool in_braces_ = false;
  /// Inside `[%clk 0:03:00]`.
  bool in_command_ = false;
  /// After a `;` or `%` that makes the rest of its line a comment.
  bool in_line_comment_ = false;
};

/// Returns a rating for each offset of `text`.
std::vector<BreakRating> rate_breaks(std::string_view text) {
  std::vector<BreakRating> ratings(text.size(), BreakRating::forbidden);
  BreakRater rater;
  for (std::size_t at = 1; at < text.size(); ++at) ratings[at] = rater.rate(text[at - 1], text[at]);
  return ratings;
}

/// Returns the offset at which to break `line`, whose offsets have those `ratings`. If every break that would
/// fit is forbidden, it is the first one after them. Returns nothing if the line fits or cannot be broken.
std::optional<std::size_t> best_break(std::string_view line, std::span<const BreakRating> ratings) {
  if (line.size() <= longest_pgn_line) return std::nullopt;
  std::optional<std::size_t> best;
  BreakRating best_rating = BreakRating::forbidden;
  for (std::size_t at = 1; at < line.size(); ++at) {
    // A space before the break is dropped, so it does not count.
    const std::size_t length = line[at - 1] == ' ' ? at - 1 : at;
    if (length > longest_pgn_line && best) break;
    if (ratings[at] == BreakRating::forbidden || ratings[at] < best_rating) continue;
    best = at;
    best_rating = ratings[at];
  }
  return best;
}

void append_wrapped_line(std::string_view line, std::span<const BreakRating> ratings, std::string& out) {
  while (const std::optional<std::size_t> at = best_break(line, ratings)) {
    const std::string_view head = line.substr(0, *at);
    out.append(head.substr(0, head.find_last_not_of(' ') + 1)) += '\n';
    line.remove_prefix(*at);
    ratings = ratings.subspan(*at);
  }
  out += line;
}

bool has_long_line(std::string_view text) {
  while (text.size() > longest_pgn_line) {
    const std::size_t last_line_end = text.rfind('\n', longest_pgn_line);
    if (last_line_end == std::string_view::npos) return true;
    text.remove_prefix(last_line_end + 1);
  }
  return false;
}

}  // namespace

std::string wrap_movetext(std::string movetext) {
  if (!has_long_line(movetext)) return movetext;
  const std::string_view text = movetext;
  const std::vector<BreakRating> ratings = rate_breaks(text);
  std::string wrapped;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find('\n', begin), text.size());
    append_wrapped_line(text.substr(begin, end - begin), std::span(ratings).subspan(begin), wrapped);
    if (end < text.size()) wrapped += '\n';
    begin = end + 1;
  }
  return wrapped;
}

}  // namespace dejaboard::engine
