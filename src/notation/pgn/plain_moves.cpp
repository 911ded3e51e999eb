// Two readers take turns. `QuickRun` reads up to 128 ordinary moves that are spaced and numbered as usual.
// `read_single_move` then reads the one move that stopped it, such as castling, and `QuickRun` goes on. What
// neither can read is left to the lexer.
#include "notation/pgn/plain_moves.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string>

#include "base/text.hpp"
#include "chess/plain_player.hpp"
#include "notation/pgn/move_words.hpp"
#include "notation/san.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

/// Skips blanks and a move number, and returns the start of the next word.
const char* next_word(const char* at, const char* end) {
  while (at < end && is_blank(*at)) ++at;
  if (at == end || *at < '1' || *at > '9') return at;
  const char* after = at;
  while (after < end && is_digit(*after)) ++after;
  if (after == end || *after != '.') return at;
  while (after < end && *after == '.') ++after;
  while (after < end && is_blank(*after)) ++after;
  return after;
}

/// How far the reading has come. Both places are at the blank after a move.
struct ReadingPlace {
  const char* at;
  /// After the last move that has a spelling.
  const char* spelt_to;
  /// Becomes null at the first move whose spacing or numbering no `Spelling` can describe.
  std::string* spellings;
};

/// Reads a run of moves that are spaced and numbered as usual. It looks all of them up before it plays any,
/// so that the cache misses in the vocabulary overlap.
class QuickRun {
 public:
  [[gnu::noinline]] static QuickRun& of_this_thread() {
    thread_local const auto run = std::make_unique<QuickRun>();
    return *run;
  }

  /// Returns true if it stopped only because its buffers were full, so that another call can go on.
  bool read(const char* end, Position& position, Game& game, ReadingPlace& place) {
    assert(is_blank(*place.at) && game.plies <= max_plies);
    const Color first = position.turn();
    Cursor cursor{place.at, end, static_cast<std::size_t>(position.setup().move_number), *place.at == '\n'};
    const std::size_t looked_up =
        alternate(first, std::min(room, max_plies - game.plies),
                  [&](auto mover, std::size_t ply) { return look_up<mover()>(cursor, ply); });
    PlainPlayer player(position);
    const std::size_t played = alternate(first, looked_up, [&](auto mover, std::size_t ply) {
      return player.play<mover()>(moves_[ply], steps_[ply]);
    });
    if (played == 0) return false;

    player.finish({steps_.data(), played});
    game.steps.insert(game.steps.end(), steps_.data(), steps_.data() + played);
    game.plies += played;
    place.at = ends_[played - 1];
    if (place.spellings != nullptr) {
      place.spellings->append(spellings_.data(), played);
      place.spelt_to = place.at;
    }
    return played == room;
  }

 private:
  static constexpr std::size_t room = 128;

  /// The place of the next move to look up.
  struct Cursor {
    /// At the blank before the next move, or before its number.
    const char* at;
    const char* end;
    std::size_t move_number;
    bool is_at_line_end;
  };

  /// Calls `act(mover, ply)` for each side in turn until it fails, and returns how often it succeeded. The
  /// mover is a compile-time constant, so that each side gets code without tests of colour.
  template <typename Act>
  static std::size_t alternate(Color first, std::size_t most, const Act& act) {
    std::size_t ply = 0;
    const auto goes_on = [&](auto mover) {
      if (ply == most || !act(mover, ply)) return false;
      ++ply;
      return true;
    };
    constexpr std::integral_constant<Color, Color::white> white;
    constexpr std::integral_constant<Color, Color::black> black;
    for (bool going = first == Color::white || goes_on(black); going;)
      going = goes_on(white) && goes_on(black);
    return ply;
  }

  static std::uint64_t load(const char* at) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, at, sizeof bytes);
    return bytes;
  }

  /// Returns a mask whose lowest set bit is the top bit of the first byte that is a blank or a control
  /// character.
  static std::uint64_t blanks_in(std::uint64_t bytes) {
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    return (bytes - each_byte * '!') & ~bytes & (each_byte * 0x80);
  }

  /// Notes the next move, its spelling and its end, if it is an ordinary one in the usual layout.
  template <Color mover>
  bool look_up(Cursor& cursor, std::size_t ply) {
    assert(ply < room);
    // A blank, a label and a blank take up to six bytes, and a word is loaded as eight.
    if (cursor.end - cursor.at < (mover == Color::white ? 14 : 9)) return false;
    const char* word = cursor.at + 1;
    unsigned lead = Spelling::plain_lead(cursor.is_at_line_end);
    if constexpr (mover == Color::white) {
      const Vocabulary::Label& label = vocabulary_.label(cursor.move_number);
      if ((load(word) & label.mask) != label.bytes) return false;
      word += label.length;
      const unsigned gap = Spelling::gap_for(*word);
      word += std::min(gap, 1U);
      lead = Spelling::numbered_lead(cursor.is_at_line_end, gap);
    } else {
      ++cursor.move_number;
    }
    const std::uint64_t bytes = load(word);
    const std::uint64_t blanks = blanks_in(bytes);
    const std::uint64_t through_first_blank = blanks ^ (blanks - 1);
    const Vocabulary::Entry& entry = vocabulary_.look_up(bytes & through_first_blank, mover);
    moves_[ply] = entry.move;
    spellings_[ply] = static_cast<char>(entry.spelling | Spelling{.lead = lead}.byte());
    ends_[ply] = cursor.at = word + static_cast<unsigned>(std::countr_zero(blanks)) / 8;
    cursor.is_at_line_end = entry.ends_line;
    return entry.move.sources.any();
  }

  Vocabulary vocabulary_;
  std::array<PlainMove, room> moves_;
  std::array<Step, room> steps_;
  std::array<char, room> spellings_{};
  std::array<const char*, room> ends_{};
};

// Newer x86 processors do this bit work in a quarter fewer instructions; the loader picks the version.
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__SANITIZE_THREAD__)
[[gnu::target_clones("default", "arch=x86-64-v3"), gnu::flatten]]
#endif
bool read_quickly(const char* end, Position& position, Game& game, ReadingPlace& place) {
  return place.at != end && is_blank(*place.at) &&
         QuickRun::of_this_thread().read(end, position, game, place);
}

/// `Spelling::lead` for the text between two moves, if there is one.
std::optional<unsigned> lead_code(std::string_view lead, int move_number) {
  if (lead.empty() || !is_blank(lead.front())) return std::nullopt;
  const bool new_line = lead.front() == '\n';
  if (lead.size() == 1) return Spelling::plain_lead(new_line);
  lead.remove_prefix(1);
  if (!consume(lead, std::to_string(move_number)) || !consume(lead, ".") || lead.size() > 1 || lead == ".")
    return std::nullopt;
  return Spelling::numbered_lead(new_line, lead.empty() ? 0 : Spelling::gap_for(lead.front()));
}

/// Plays castling, a promotion, en passant, or a move that is unambiguous only because of a pin. Returns
/// false unless it is legal and spelt in the usual way.
bool play_special(std::string_view word, Position& position, Game& game, Spelling& spelling) {
  const bool castles = word == "O-O" || word == "O-O-O";
  const std::optional<Move> castling = castles ? position.legal_castling(word == "O-O") : std::nullopt;
  const ParsedMove parsed = castling ? ParsedMove{*castling} : parse_san(position, word);
  if (!parsed.ok()) return false;
  spelling.captures = contains(word, 'x') ? 1 : 0;
  for (spelling.origin = 0; !castling && spelling.word_for(position, parsed.move) != word;) {
    if (++spelling.origin > 2) return false;
  }
  append_steps(position, parsed.move, game.steps);
  position.play(parsed.move);
  return true;
}

/// Reads one move with any spacing and numbering. Returns false if there is none that it can play.
bool read_single_move(const char* end, Position& position, Game& game, ReadingPlace& place) {
  const char* const start = next_word(place.at, end);
  if (start == end || !is_letter(*start) || game.plies >= max_plies) return false;
  const std::string_view word(start, std::find_if(start, std::min(end, start + 8), is_blank));
  if (start + word.size() == end || !is_blank(start[word.size()])) return false;

  const std::optional<unsigned> lead =
      place.spellings == nullptr ? std::nullopt : lead_code({place.at, start}, position.setup().move_number);
  Spelling spelling{.lead = lead.value_or(0)};
  const PlainMove move = read_move_word(word, position.turn(), spelling);
  PlainPlayer player(position);
  if (Step step; position.turn() == Color::white ? player.play<Color::white>(move, step)
                                                 : player.play<Color::black>(move, step)) {
    player.finish({&game.steps.emplace_back(step), 1});
  } else if (!play_special(word, position, game, spelling)) {
    return false;
  }
  ++game.plies;
  place.at = start + word.size();
  if (!lead) place.spellings = nullptr;
  if (place.spellings != nullptr) {
    place.spellings->push_back(spelling.byte());
    place.spelt_to = place.at;
  }
  return true;
}

}  // namespace

bool takes_plain_moves(const Position& position) { return PlainPlayer::suits(position); }

PlainRun read_plain_moves(std::string_view text, Position& position, Game& game, std::string* spellings) {
  assert(takes_plain_moves(position));
  const char* const end = text.data() + text.size();
  ReadingPlace place{text.data(), text.data(), spellings};
  // Between comments the runs are too short to pay for setting up the quick reader.
  bool run_may_be_long = spellings != nullptr;
  while ((run_may_be_long && read_quickly(end, position, game, place)) ||
         read_single_move(end, position, game, place)) {
    run_may_be_long = end - place.at > 1 && place.at[1] != '{';
  }
  return {static_cast<std::size_t>(place.at - text.data()),
          static_cast<std::size_t>(place.spelt_to - text.data())};
}

}  // namespace dejaboard::engine
