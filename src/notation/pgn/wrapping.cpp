#include "notation/pgn/wrapping.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace dejaboard::engine {
namespace {

/// How good a place is for a line to begin, from the worst.
enum class Break : std::uint8_t { none, within_script, awkward, good };

/// Follows movetext a character at a time.
class BreakFinder {
 public:
  /// Judges the place after `previous`.
  Break pass(char previous, char next) {
    const bool was_in_comment = in_comment_;
    if (previous == '\n') in_line_comment_ = in_command_ = false;
    if (!in_comment_ && (previous == ';' || previous == '%')) in_line_comment_ = !in_command_;
    if (in_line_comment_) return Break::none;
    if (previous == '{' || previous == '}') in_comment_ = previous == '{';
    if (previous == '[' || previous == ']' || previous == '}') in_command_ = previous == '[' && next == '%';

    // Other programs skip a line that begins with %, and some take one that begins with [ for a tag.
    if (next == '%' || is_space(next)) return Break::none;
    if (previous == ' ') return in_command_ || next == '[' ? Break::awkward : Break::good;
    if (!in_comment_ && (was_in_comment || contains("{()", next) || contains("().", previous)))
      return next == '.' ? Break::none : Break::awkward;
    // Chinese and Japanese have no spaces, and their characters begin with these bytes.
    const auto lead = static_cast<unsigned char>(next);
    return in_comment_ && lead >= 0xe3 && lead <= 0xef ? Break::within_script : Break::none;
  }

 private:
  bool in_comment_ = false;
  bool in_command_ = false;
  bool in_line_comment_ = false;
};

bool has_long_line(std::string_view text) {
  for (std::size_t end = 0; text.size() > longest_pgn_line; text.remove_prefix(end + 1)) {
    end = text.rfind('\n', longest_pgn_line);
    if (end == std::string_view::npos) return true;
  }
  return false;
}

}  // namespace

std::string wrap_movetext(std::string movetext) {
  if (!has_long_line(movetext)) return movetext;
  std::vector<Break> breaks(movetext.size() + 1);
  BreakFinder finder;
  for (std::size_t at = 1; at < movetext.size(); ++at)
    breaks[at] = finder.pass(movetext[at - 1], movetext[at]);

  const std::string_view text = movetext;
  std::string wrapped;
  for (std::size_t begin = 0, line_end = 0; begin < text.size();) {
    if (begin >= line_end) line_end = std::min(text.find('\n', begin), text.size());
    std::size_t next = line_end + 1;
    Break best = Break::none;
    for (std::size_t at = begin + 1; line_end - begin > longest_pgn_line && at < line_end; ++at) {
      const bool fits = at - begin - (text[at - 1] == ' ' ? 1 : 0) <= longest_pgn_line;
      if (!fits && best != Break::none) break;
      if (breaks[at] == Break::none || breaks[at] < best) continue;
      best = breaks[at];
      next = at;
    }
    const std::string_view line = text.substr(begin, std::min(next, line_end) - begin);
    wrapped.append(next > line_end ? line : line.substr(0, line.find_last_not_of(' ') + 1));
    if (next <= text.size()) wrapped += '\n';
    begin = next;
  }
  return wrapped;
}

}  // namespace dejaboard::engine
