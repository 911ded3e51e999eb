// Something that happened at some point of a game: the value of `--anytime` and `--never`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/range.hpp"

namespace dejaboard::engine {

/// Who did it. `mine` is the subject of the search, and `theirs` is the opponent.
enum class Actor : std::uint8_t { either, white, black, mine, theirs, winner, loser };

Actor other_actor(Actor actor);
constexpr bool needs_subject(Actor actor) { return actor == Actor::mine || actor == Actor::theirs; }

/// All that it has must hold in one position. Capital letters are the actor's pieces. The squares of `move`
/// and `pieces` are the real ones for either colour, while `motif` and `where` are turned for Black.
struct Moment {
  Actor actor = Actor::either;
  /// It comes after the moment of the clue before it.
  bool is_later = false;
  /// The user has doubts about it.
  bool is_unsure = false;

  std::string motif{};
  /// As for the options of the same names, and a piece list.
  std::string move{};
  std::string material{};
  std::string where{};
  std::string pieces{};
  /// Letters of pieces that are on the board, as `QQ` for two queens or more, and of those that are not.
  std::string has{};
  std::string lacks{};
  /// The move took one of these kinds of piece, in capitals.
  std::string takes{};
  /// The name of a `Judgement` of the actor's move, such as `blunder`.
  std::string judged{};
  /// As for the option of that name.
  std::string comment{};
  /// In tenths of a second: the time that the actor has left, that the other side has, and that the actor's
  /// move took.
  std::optional<Range<int>> clock{};
  std::optional<Range<int>> other_clock{};
  std::optional<Range<int>> thought{};
  /// The actor stays ahead by at least this many pawns' worth, or behind if it is negative.
  int lead = 0;
  std::optional<Range<int>> moves{};
  bool mate = false;
  bool final = false;

  bool operator==(const Moment&) const = default;

  /// How many things it asks of the position.
  int parts() const;
};

/// Conditions that are described in words: one of the last moves, and a rook for a minor piece either way.
inline constexpr std::string_view near_the_end = "later(final, 8)";
inline constexpr std::string_view exchange_up = "stays(count(R) > count(r) and count([NB]) < count([nb]), 4)";
inline constexpr std::string_view exchange_down =
    "stays(count(R) < count(r) and count([NB]) > count([nb]), 4)";
/// These two end in a number of seconds.
inline constexpr std::string_view up_on_the_clock = "clock(white) - clock(black) >= ";
inline constexpr std::string_view down_on_the_clock = "clock(black) - clock(white) >= ";

/// Reads `maybe then mine: queen-sacrifice; move Qh3`. Throws `InputError`.
Moment parse_moment(std::string_view text);
std::string to_string(const Moment& moment);

}  // namespace dejaboard::engine
