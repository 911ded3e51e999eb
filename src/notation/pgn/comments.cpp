#include "notation/pgn/comments.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "notation/pgn/lexer.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

/// Calls `on_words` with each run of text outside the commands, and `on_command` with what stands between
/// each `[%` and its `]`.
template <typename OnWords, typename OnCommand>
void split_commands(std::string_view comment, const OnWords& on_words, const OnCommand& on_command) {
  for (;;) {
    const std::size_t open = comment.find("[%");
    const std::size_t close = comment.find(']', open);
    if (close == std::string_view::npos) return on_words(comment);
    on_words(comment.substr(0, open));
    on_command(comment.substr(open + 2, close - open - 2));
    comment.remove_prefix(close + 1);
  }
}

/// Reads `Ge2e4,Rd5`.
void add_arrows(std::string_view list, std::vector<DrawnArrow>& arrows) {
  constexpr std::size_t most_arrows = 256;
  for (const std::string_view item : split_words(list, ", \t\n")) {
    if ((item.size() != 3 && item.size() != 5) || !is_letter(item.front())) continue;
    const std::optional<Square> from = parse_square(item.substr(1, 2));
    const std::optional<Square> to = parse_square(item.substr(item.size() - 2));
    if (!from || !to || arrows.size() == most_arrows) continue;
    const DrawnArrow arrow{contains("RBY", item.front()) ? item.front() : 'G', *from, *to};
    if (std::find(arrows.begin(), arrows.end(), arrow) == arrows.end()) arrows.push_back(arrow);
  }
}

/// PGN breaks its lines anywhere, so only an empty line stays a line end.
void append_words(std::string_view words, std::string& text) {
  std::size_t line_ends = 0;
  for (bool is_parted = true; !words.empty();) {
    // `[#]` asks for a diagram.
    if (const std::size_t gap = words.starts_with("[#]") ? 3 : leading_space(words); gap > 0) {
      line_ends += static_cast<std::size_t>(std::count(words.data(), words.data() + gap, '\n'));
      words.remove_prefix(gap);
      is_parted = true;
      continue;
    }
    if (std::exchange(is_parted, false) && !text.empty()) text += line_ends > 1 ? '\n' : ' ';
    line_ends = 0;
    text += words.front();
    words.remove_prefix(1);
  }
}

}  // namespace

Tenths parse_clock(std::string_view text) {
  constexpr Tenths most_seconds = 50'000'000;
  Tenths seconds = 0, part = 0;
  std::size_t colons = 0, at = 0;
  for (; at < text.size() && text[at] != '.' && text[at] != ','; ++at) {
    if (text[at] == ':' && at > 0 && ++colons <= 2 && seconds + part <= most_seconds / 60) {
      seconds = 60 * (seconds + std::exchange(part, 0));
    } else if (is_digit(text[at]) && part < most_seconds / 600) {
      part = 10 * part + (text[at] - '0');
    } else {
      return no_clock;
    }
  }
  if (colons == 0) return no_clock;
  return 10 * (seconds + part) + (at + 1 < text.size() && is_digit(text[at + 1]) ? text[at + 1] - '0' : 0);
}

Tenths clock_in(std::string_view comment) {
  Tenths clock = no_clock;
  split_commands(
      comment, [](std::string_view) {},
      [&](std::string_view command) {
        if (const Tenths given = consume(command, "clk") ? parse_clock(trim(command)) : no_clock;
            given != no_clock)
          clock = given;
      });
  return clock;
}

void add_comment(std::string_view comment, MoveNotes& notes) {
  if (const Tenths clock = clock_in(comment); clock != no_clock) notes.clock = clock;
  split_commands(
      comment, [&](std::string_view words) { append_words(words, notes.comment); },
      [&](std::string_view command) {
        if (consume(command, "cal") || consume(command, "csl")) add_arrows(command, notes.arrows);
        // ChessBase writes so the words that it shows before the move.
        if (consume(command, "cbm")) append_words(command, notes.comment);
      });
}

}  // namespace dejaboard::engine
