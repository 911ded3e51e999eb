#include "notation/pgn/clocks.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <bit>
#include <iterator>
#include <vector>

#include "base/newer_processors.hpp"
#include "dejaboard/error.hpp"
#include "notation/pgn/comments.hpp"
#include "notation/pgn/lexer.hpp"
#include "notation/pgn/notes.hpp"

namespace dejaboard::engine {
namespace {

/// A trail's first byte says what it holds. Below `whole_clock`, it is the seconds that the mover's clock has
/// lost, plus `most_gained`. After `whole_clock` come two bytes of seconds, and after `written_trail` a
/// length and the text.
constexpr unsigned most_gained = 60;
constexpr unsigned whole_clock = 250;
constexpr unsigned written_trail = 251;

std::uint64_t eight_bytes(const char* at) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, at, sizeof bytes);
  return bytes;
}

/// The move number before a ply, `12. ` or `12... `, as bytes to compare in one load.
struct PlyLabel {
  std::uint64_t bytes;
  std::uint64_t mask;
  std::uint32_t length;
  /// Its length in the text without clocks, where Black has no number.
  std::uint32_t bare_length;
};

const std::vector<PlyLabel>& ply_labels() {
  static const std::vector<PlyLabel> labels = [] {
    std::vector<PlyLabel> all;
    for (int ply = 0; ply < 2 * 999; ++ply) {
      std::string text = std::to_string(ply / 2 + 1) + (ply % 2 == 0 ? ". " : "... ");
      const auto length = static_cast<std::uint32_t>(text.size());
      text.resize(8);
      all.push_back({eight_bytes(text.data()), (std::uint64_t{1} << 8 * length) - 1, length,
                     ply % 2 == 0 ? length : 0});
    }
    return all;
  }();
  return labels;
}

/// The length of the move in eight loaded bytes: up to the first space, `!` or `?`, or 8 if there is none.
std::size_t bare_word_length(std::uint64_t bytes) {
  constexpr std::uint64_t each_byte = 0x0101010101010101;
  const std::uint64_t questions = bytes ^ each_byte * '?';
  const std::uint64_t stops = ((bytes - each_byte * '"') & ~bytes) | ((questions - each_byte) & ~questions);
  return static_cast<std::size_t>(std::countr_zero(stops & each_byte * 0x80)) / 8;
}

/// Returns the trail that `rest` begins with, such as `?! { a comment }`. The comment must be short, on one
/// line and followed by a space. Otherwise returns an empty text.
std::string_view leading_trail(std::string_view rest) {
  rest = rest.substr(0, 255);
  const std::size_t signs = std::min(rest.find_first_not_of("!?"), rest.size());
  if (!rest.substr(signs).starts_with(" {")) return {};
  const std::size_t close = std::min(rest.find('}'), rest.size());
  const std::string_view words = rest.substr(0, close).substr(signs + 2);
  const bool is_plain =
      words.find('{') == std::string_view::npos && words.find('\n') == std::string_view::npos;
  return signs <= 2 && is_plain && rest.substr(close).starts_with("} ") ? rest.substr(0, close + 1) : "";
}

char* put_clock(char* out, unsigned seconds, unsigned before) {
  const unsigned lost = before + most_gained - seconds;
  *out++ = static_cast<char>(std::min(lost, whole_clock));
  if (lost < whole_clock) return out;
  *out++ = static_cast<char>(seconds);
  *out++ = static_cast<char>(seconds >> 8U);
  return out;
}

/// Copies moves without their trails, and encodes the trails. It may write 8 bytes past either output.
struct ClockRemover {
  const char* at;
  const char* end;
  const PlyLabel* label;
  const PlyLabel* last_label;
  char* bare;
  char* trails;
  unsigned own_clock = 0;
  unsigned other_clock = 0;

  /// The next move, if it has the expected number.
  std::optional<std::string_view> next_move() const {
    if (label == last_label || end - at < 16 || (eight_bytes(at) & label->mask) != label->bytes)
      return std::nullopt;
    return std::string_view(at + label->length, bare_word_length(eight_bytes(at + label->length)));
  }

  /// Goes on to the next ply. `trail_length` includes the space after the trail.
  void keep(std::string_view move, std::size_t trail_length) {
    const std::uint64_t word = eight_bytes(move.data());
    char* const after_label = bare + label->bare_length;
    std::memcpy(bare, &label->bytes, 8);
    std::memcpy(after_label, &word, 8);
    bare = after_label + move.size();
    *bare++ = ' ';
    at = move.data() + move.size() + trail_length;
    ++label;
    std::swap(own_clock, other_clock);
  }
};

/// Passes the moves that have only a clock. It works on a copy, which can stay in registers.
DEJABOARD_ALSO_FOR_NEWER_PROCESSORS
void remove_plain_clocks(ClockRemover& original) {
  ClockRemover remover = original;
  while (const std::optional<std::string_view> move = remover.next_move()) {
    const std::string_view rest(move->data() + move->size(), remover.end);
    const auto seconds = rest.size() >= spaced_clock_length ? clock_at(rest.data()) : std::nullopt;
    if (!seconds) break;
    remover.trails = put_clock(remover.trails, *seconds, std::exchange(remover.own_clock, *seconds));
    remover.keep(*move, spaced_clock_length);
  }
  original = remover;
}

}  // namespace

std::optional<Unclocked> without_clocks(std::string_view text) {
  const std::size_t brace = text.find('{');
  const std::size_t tags_end = brace == std::string_view::npos ? brace : text.rfind('\n', brace);
  if (tags_end == std::string_view::npos || !text.substr(tags_end).starts_with("\n1. ")) return std::nullopt;

  // One buffer holds both the bare text and the trails. Neither is longer than the input, and each has 8
  // spare bytes because words are copied 8 bytes at a time.
  thread_local std::string room;
  room.resize(std::max(room.size(), 2 * (text.size() + 8)));
  char* const bare = room.data();
  char* const trails = bare + text.size() + 8;
  Unclocked unclocked{.moves_begin = tags_end + 1};
  const char* const moves = text.data() + unclocked.moves_begin;
  const std::vector<PlyLabel>& labels = ply_labels();
  ClockRemover remover{moves,
                       text.data() + text.size(),
                       labels.data(),
                       labels.data() + labels.size(),
                       std::copy(text.data(), moves, bare),
                       trails};
  for (;;) {
    const char* const before = remover.at;
    remove_plain_clocks(remover);
    if (remover.at != before) unclocked.last_trail = {};
    const std::optional<std::string_view> move = remover.next_move();
    const std::string_view trail = move ? leading_trail({move->data() + move->size(), remover.end}) : "";
    if (!move || trail.empty()) break;
    *remover.trails++ = static_cast<char>(written_trail);
    *remover.trails++ = static_cast<char>(trail.size());
    remover.trails = std::copy(trail.begin(), trail.end(), remover.trails);
    const Notes notes =
        trail.front() != ' ' ? Notes::written : notes_in({PgnToken::Kind::comment, trail.substr(1)});
    // An empty comment is not a note, but `Unclocked::notes` would report an automatic one. Leave such a game
    // to the ordinary reader.
    if (notes == Notes::none) return std::nullopt;
    unclocked.notes = std::max(unclocked.notes, notes);
    unclocked.last_trail = trail;
    remover.keep(*move, trail.size() + 1);
  }
  unclocked.plies = static_cast<std::size_t>(remover.label - labels.data());
  if (unclocked.plies == 0) return std::nullopt;
  unclocked.text = {bare, std::copy(remover.at, remover.end, remover.bare)};
  unclocked.trails.assign(trails, remover.trails);
  return unclocked;
}

std::string_view TrailReader::take(std::size_t count) {
  if (count > trails_.size()) throw InputError("a stored game's clocks are truncated");
  const std::string_view taken = trails_.substr(0, count);
  trails_.remove_prefix(count);
  return taken;
}

std::pair<std::optional<std::string_view>, unsigned> TrailReader::next() {
  unsigned& seconds = clocks_[ply_++ % 2];
  const unsigned code = take_byte();
  if (code == written_trail) return {take(take_byte()), 0};
  seconds = code == whole_clock ? take_byte() : seconds + most_gained - code;
  if (code == whole_clock) seconds |= take_byte() << 8U;
  return {std::nullopt, seconds};
}

void TrailReader::read_clocks(std::span<Tenths> clocks) {
  for (std::size_t ply = 0; ply < clocks.size() && has_more(); ++ply) {
    const auto [written, seconds] = next();
    clocks[ply] = written ? clock_in(*written) : static_cast<Tenths>(10 * seconds);
  }
}

void TrailReader::append_next(std::string& text) {
  const auto [written, seconds] = next();
  if (written) {
    text += *written;
    return;
  }
  fmt::format_to(std::back_inserter(text), FMT_COMPILE(" {{ [%clk {}:{:02}:{:02}] }}"), seconds / 3600,
                 seconds / 60 % 60, seconds % 60);
}

}  // namespace dejaboard::engine
