// The facts about one record that both the rule in same_game.hpp and the keys of the index depend on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// Two players hardly ever repeat a game of this many plies. Well-known drawing lines are longer.
inline constexpr std::size_t distinctive_plies = 30;
inline constexpr std::size_t distinctive_plies_of_a_draw = 50;

/// With fewer steps than these, the moves alone do not link two records. The first is for records with the
/// same moves, and the second for a record that another continues.
inline constexpr std::size_t steps_to_link_equal_games = 8;
inline constexpr std::size_t steps_to_link_a_beginning = 40;

inline bool is_finished(const Game& game) { return game.header.result != Result::unknown && !game.truncated; }
inline bool is_named(const GameHeader& header) { return !header.white.empty() && !header.black.empty(); }

/// Whether the link is that of a Lichess broadcast or study. Any other may be that of a whole database.
bool links_to_a_source(const GameHeader& header);

/// Whether other ratings or another time control would mean a rematch, as with a short trap that two people
/// repeat online. Databases often disagree about the ratings of a tournament game, which has a round and
/// seldom ends in mate.
bool is_told_apart_by_ratings(const Game& game);

/// Hashes each clock that the time control may mean: `10+0` is ten seconds or ten minutes. Empty if unknown.
std::vector<std::uint64_t> clock_readings(const GameHeader& header);

/// A name, and the number by which The Week in Chess tells namesakes apart: `Fedoseev,Vl` and `3`.
struct NumberedName {
  std::string_view name;
  /// One or two digits that end a given name after a comma. Empty if there are none.
  std::string_view number;
};
NumberedName split_namesake_number(std::string_view name);

std::uint64_t hash_of_text(std::string_view text, std::uint64_t seed = 0);
bool share_a_hash(std::span<const std::uint64_t> a, std::span<const std::uint64_t> b);

/// Hashes the digits of both names, except a namesake's number. `player1` and `player2` are never one person.
std::uint64_t digits_of_players(const GameHeader& header);
/// Hashes both surnames: the letters before a comma, or else those of the last word that is not an initial.
std::uint64_t surnames_of_players(const GameHeader& header);
/// Hashes the first and the last three sounds of each word. Two spellings of a name share one of these.
std::vector<std::uint64_t> name_fragments(std::string_view name);

}  // namespace dejaboard::engine
